package testenv

import (
	"os/exec"
	"runtime"
	"testing"
)

// Loopback is the name of the only network interface on which tests capture.
var Loopback = map[string]string{"linux": "lo", "darwin": "lo0"}[runtime.GOOS]

// Tshark returns the path of a tshark that may capture on [Loopback].
func Tshark(t testing.TB) string {
	t.Helper()
	path := program(t, "tshark", "tshark")
	if Loopback == "" || exec.CommandContext(t.Context(), path, "-i", Loopback, "--list-data-link-types").Run() != nil {
		lack(t, "the right to capture on loopback")
	}
	return path
}
