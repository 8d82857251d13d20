package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

// session is a connection that node-minecraft-protocol plays with itself.
type session struct {
	Version   string `json:"version"`
	Host      string `json:"host"`
	Encrypted bool   `json:"encrypted"`
}

// played is that library's own account of a session, by receiver.
type played struct {
	Number         int
	Secret         string
	Client, Server struct {
		Packets []sentPacket
		Bytes   string
	}
}

type sentPacket struct{ State, Hex string }

func TestTraceAgreesWithAnotherImplementation(t *testing.T) {
	t.Parallel()
	const ipv4 = "127.0.0.1"
	sessions := []session{
		{"1.7.10", ipv4, true}, {"1.8.8", ipv4, false}, {"1.12.2", loopback6(t), true}, {"1.16.5", ipv4, false},
		{"1.19.2", ipv4, true}, {"1.20.1", ipv4, false}, {"1.20.2", ipv4, false}, {"1.21.4", ipv4, true}, {"1.21.11", ipv4, false},
	}
	dir := t.TempDir()
	records, pcapng := playAndCapture(t, sessions)
	var secrets []string
	for _, r := range records {
		if r.Secret != "" {
			secrets = append(secrets, "--secret", r.Secret)
		}
	}
	write := func(name, content string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		return path
	}
	capture, pcap := write("all.pcapng", pcapng), filepath.Join(dir, "all.pcap")
	if out, err := exec.CommandContext(t.Context(), testenv.Tshark(t), "-r", capture, "-F", "pcap", "-w", pcap).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	protocols, _ := site.Bundled().Protocols("java")
	trace := func(args ...string) string {
		var stdout, stderr bytes.Buffer
		if code := run(slices.Concat([]string{"trace", "--json"}, secrets, args), streams{nil, &stdout, &stderr}); code != exitDone || stderr.Len() > 0 {
			_, failure, _ := strings.Cut(stdout.String(), `"error"`)
			t.Fatalf("trace %v: exit code %d: %s%.300s", args, code, &stderr, failure)
		}
		return stdout.String()
	}

	output := trace(capture)
	for i, r := range records {
		checkPackets(t, protocols[0], output, i+1, r)
		apart := trace("--to-server", write("server.hex", r.Server.Bytes), "--to-client", write("client.hex", r.Client.Bytes))
		checkPackets(t, protocols[0], apart, 1, r)
	}
	if trace(pcap) != output {
		t.Error("the same capture as pcap gives other lines")
	}
	explained := trace("--explain", "--only", "JoinGame,EntityMetadata", capture)
	for meaning, want := range map[string]int{
		`"bundled":true,"packet":"EntityMetadata"`:                  4,
		`"index":{"value":9,"$name":"health"}`:                      4,
		`"dimensionType":{"value":0,"$name":"minecraft:overworld"}`: 4,
	} {
		if got := strings.Count(explained, meaning); got != want {
			t.Errorf("found %s %d times, want %d", meaning, got, want)
		}
	}
}

// checkPackets encodes the lines of one connection again, which must give the packets that were sent.
func checkPackets(t *testing.T, java *model.Protocol, output string, connection int, want played) {
	t.Helper()
	m, got := codec.New(deflate.Standard{}).NewMessage(), map[string][]sentPacket{}
	for text := range strings.Lines(output) {
		var line struct {
			Connection, Version int
			State, To, Packet   string
			Fields              json.RawMessage
		}
		if err := json.Unmarshal([]byte(text), &line); err != nil {
			t.Fatal(err)
		}
		if line.Connection != connection {
			continue
		}
		version, err := java.FindVersion(fmt.Sprint(line.Version))
		if err != nil || line.Version != want.Number {
			t.Fatalf("got version %d, want %d", line.Version, want.Number)
		}
		scope := codec.Scope{Version: version, State: java.FindState(line.State), To: model.Direction(slices.Index(receivers, line.To))}
		if err := m.SetFields(scope.Find(line.Packet), string(line.Fields)); err != nil {
			t.Fatal(err)
		}
		got[line.To] = append(got[line.To], sentPacket{line.State, fmt.Sprintf("%x", m.Bytes())})
	}
	for to, sent := range map[string][]sentPacket{"client": want.Client.Packets, "server": want.Server.Packets} {
		if len(sent) < 5 || !slices.Equal(got[to], sent) {
			t.Errorf("version %d, to the %s: got\n%.40v\nwant\n%.40v", want.Number, to, got[to], sent)
		}
	}
}

// loopback6 returns the loopback address of IPv6, or that of IPv4 on a machine without it.
func loopback6(t *testing.T) string {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "[::1]:0")
	if err != nil {
		t.Log("this machine has no IPv6")
		return "127.0.0.1"
	}
	_ = listener.Close()
	return "::1"
}

func playAndCapture(t *testing.T, sessions []session) (records []played, pcapng string) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	tshark := testenv.Tshark(t)
	argument, err := json.Marshal(sessions)
	check(err)
	node := exec.CommandContext(ctx, testenv.Node(t), "testdata/trace/peers.cjs", string(argument))
	node.Env, node.Stderr = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, testenv.Minecraft)), t.Output()
	toNode, err := node.StdinPipe()
	check(err)
	fromNode, err := node.StdoutPipe()
	check(err)
	check(node.Start())
	answers := json.NewDecoder(fromNode)
	var ports []int
	check(answers.Decode(&ports))

	// Datagrams to ourselves show when the capture has begun, and when it has all that came before.
	beacon, err := new(net.ListenConfig).ListenPacket(ctx, "udp", "127.0.0.1:0")
	check(err)
	defer beacon.Close()
	_, beaconPort, _ := net.SplitHostPort(beacon.LocalAddr().String())
	filter := "udp port " + beaconPort
	for _, port := range ports {
		filter += fmt.Sprintf(" or tcp port %d", port)
	}
	var captured sharedBuffer
	capture := exec.CommandContext(ctx, tshark, "-q", "-i", testenv.Loopback, "-f", filter, "-B", "32", "-w", "-")
	capture.Stdout, capture.Cancel = &captured, func() error { return capture.Process.Signal(os.Interrupt) }
	check(capture.Start())
	defer func() {
		cancel()
		_ = capture.Wait() // it fails only because it was stopped
	}()
	await := func(mark string) {
		for !strings.Contains(captured.String(), mark) {
			_, err := beacon.WriteTo([]byte(mark), beacon.LocalAddr())
			check(err)
			check(ctx.Err())
			time.Sleep(50 * time.Millisecond)
		}
	}

	await("the capture has begun")
	_, err = io.WriteString(toNode, "\n")
	check(err)
	check(answers.Decode(&records))
	check(node.Wait())
	await("the capture is complete")
	cancel()
	_ = capture.Wait()
	return records, captured.String()
}

type sharedBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *sharedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(data)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}
