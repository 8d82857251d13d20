package main

import (
	"bufio"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestServeCommand(t *testing.T) {
	lone := filepath.Join(t.TempDir(), "demo.nmp")
	if err := os.WriteFile(lone, []byte("Ping(1, 0x00) -> Client: None\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	// TestMain has put the program on the PATH.
	server := exec.CommandContext(t.Context(), "mcpdoc", "serve", lone, "--addr", ":0")
	stdout, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	text, _, _ := strings.Cut(strings.TrimPrefix(line, "Serving at "), " ")
	address, err := url.Parse(text)
	if err != nil || address.Hostname() != loopback {
		t.Fatalf("with a port alone, the server says %q", line)
	}
	response, err := http.Get(address.JoinPath("demo/1/clientbound/ping/").String())
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Errorf("the page has status %s", response.Status)
	}

	var stderr strings.Builder
	code := run([]string{"serve", lone, "--addr", address.Host}, streams{nil, io.Discard, &stderr})
	if code != exitFault || !strings.Contains(stderr.String(), "port "+address.Port()+" is in use") {
		t.Errorf("on a busy port: exit code %d and %q", code, &stderr)
	}

	if runtime.GOOS != "windows" {
		if err := errors.Join(server.Process.Signal(os.Interrupt), server.Wait()); err != nil {
			t.Errorf("on an interrupt: %v", err)
		}
	}
}
