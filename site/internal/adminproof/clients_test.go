package adminproof

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

// server answers the packets of one version.
type server struct {
	t       *testing.T
	version *model.Version
	states  []*model.State
	// answer returns the name and the fields of the packet that answers a request,
	// or no name to wait for more bytes.
	answer func(request *codec.Message) (packet, fields string)
}

// respond returns the answer to some bytes, or nil if they are no whole packet.
func (s server) respond(data []byte) []byte {
	m := codec.New(nil).NewMessage()
	for _, state := range s.states {
		if m.Decode(codec.Scope{Version: s.version, State: state, To: model.Serverbound}, data) != nil {
			continue
		}
		name, fields := s.answer(m)
		if name == "" {
			return nil
		}
		scope := codec.Scope{Version: s.version, State: state, To: model.Clientbound}
		if err := m.SetFields(scope.Find(name), fields); err != nil {
			s.t.Errorf("%s %s: %v", name, fields, err)
		}
		return m.Bytes()
	}
	return nil
}

func (s server) overTCP() net.Addr {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { listener.Close() })
	go func() {
		conn, err := listener.Accept()
		if err != nil {
			return
		}
		defer conn.Close()
		var pending []byte
		for buffer := make([]byte, 1460); ; {
			n, err := conn.Read(buffer)
			if err != nil {
				return
			}
			pending = append(pending, buffer[:n]...)
			if answer := s.respond(pending); answer != nil {
				pending = nil
				_, _ = conn.Write(answer) // the client reports what it does not get
			}
		}
	}()
	return listener.Addr()
}

func (s server) overUDP() net.Addr {
	conn, err := net.ListenPacket("udp", "127.0.0.1:0")
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(func() { conn.Close() })
	go func() {
		for buffer := make([]byte, 1460); ; {
			n, from, err := conn.ReadFrom(buffer)
			if err != nil {
				return
			}
			_, _ = conn.WriteTo(s.respond(buffer[:n]), from) // the client reports what it does not get
		}
	}()
	return conn.LocalAddr()
}

func wantFromClient(t *testing.T, client string, server net.Addr, want string) {
	t.Helper()
	_, port, _ := net.SplitHostPort(server.String())
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), "--no-deprecation", "testdata/client.cjs", client, port)
	cmd.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, testenv.AdminClients))
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", client, err)
	}
	var got, wanted any
	if err := json.Unmarshal([]byte(want), &wanted); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output, &got); err != nil || !reflect.DeepEqual(got, wanted) {
		t.Errorf("%s learnt\n%s, want\n%s", client, output, want)
	}
}

func TestRCON(t *testing.T) {
	p := resolvetest.Bundled(t, "rcon")
	s := server{t, p.Latest(), p.States, func(request *codec.Message) (string, string) {
		fields := request.Fields()
		id, body := fields.Child("requestId").Int(), fields.Child("body").Text()
		if fields.Child("type").Member().Name == "Command" {
			return "Response", fmt.Sprintf(`{"requestId":%d,"type":"Output","body":%q}`, id, "ran "+body)
		}
		if body != "password" && body != "pässword" {
			id = -1
		}
		return "Response", fmt.Sprintf(`{"requestId":%d,"type":"Login","body":""}`, id)
	}}
	wantFromClient(t, "rconClient", s.overTCP(), `"ran say é😀"`)
	wantFromClient(t, "wrongPassword", s.overTCP(), `"Authentication failed"`)
	wantFromClient(t, "rconUtil", s.overTCP(), `"ran list"`)
}

func TestQuery(t *testing.T) {
	p := resolvetest.Bundled(t, "query")
	s := server{t, p.Versions[0], p.States, func(request *codec.Message) (string, string) {
		name := strings.Replace(request.Packet().Name, "Request", "Response", 1)
		if token := request.Fields().Child("token"); token.Kind() != codec.KindNone && token.Int() != 9513307 {
			t.Errorf("the token came back as %d", token.Int())
		}
		example := p.FindPackets(name, nil)[0].In[0].Example.Value
		session := fmt.Sprintf(`"sessionId": %d`, request.Fields().Child("sessionId").Int())
		return name, strings.NewReplacer(`"sessionId": 1`, session, "A Minecraft Server", "Café").Replace(example)
	}}
	modern := s
	modern.version = p.Latest()
	wantFromClient(t, "queryInUTF8", modern.overUDP(), `["Café",["Alex","Steve"]]`)
	wantFromClient(t, "queryBasic", s.overUDP(),
		`{"motd":"Café","gameType":"SMP","map":"world","online":2,"max":20,"hostPort":25565,"hostIP":"127.0.0.1"}`)
	wantFromClient(t, "queryFull", s.overUDP(),
		`{"motd":"Café","version":"26.1","software":"","plugins":[],"map":"world","online":2,"max":20,"list":["Alex","Steve"],"hostPort":25565,"hostIP":"127.0.0.1"}`)
}

func TestLegacyPing(t *testing.T) {
	p := resolvetest.Bundled(t, "java")
	// A ping may come in pieces, each of which ends a shorter ping.
	waitingFor := func(field string, status func(codec.Value) string) net.Addr {
		return server{t, p.Latest(), []*model.State{p.FindState("legacy")}, func(request *codec.Message) (string, string) {
			value := request.Fields().Child(field)
			if field != "" && value.Len() == 0 {
				return "", ""
			}
			return "LegacyKick", `{"status":` + status(value) + "}"
		}}.overTCP()
	}
	wantFromClient(t, "pingAlone", waitingFor("", func(codec.Value) string { return `["Hello§2§20"]` }),
		`{"motd":"Hello","online":2,"max":20,"srvRecord":null}`)
	wantFromClient(t, "pingWithMarker", waitingFor("marker", func(codec.Value) string { return `["§1","127","1.21.4","Café 氷","2","20"]` }),
		`{"motd":"Café 氷","version":{"name":"1.21.4","protocol":127},"online":2,"max":20,"srvRecord":null}`)
	echo := func(host codec.Value) string {
		return fmt.Sprintf(`["§1","127","1.6.4",%q,"2","20"]`, host.AppendJSON(nil))
	}
	wantFromClient(t, "pingWithHost", waitingFor("pingHost", echo),
		`{"packetId":250,"channel":"MC|PingHost","length":19,"protocolVersion":78,"host":"é.test","port":25566}`)
}
