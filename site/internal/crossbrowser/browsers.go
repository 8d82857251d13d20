// Package crossbrowser follows a reader's main journeys in Firefox and in
// WebKit, the engine of Safari.
//
// Package browsertest covers the details, through a protocol that only Chromium
// speaks. What all browsers speak is WebDriver (https://www.w3.org/TR/webdriver2/):
// a driver program starts the browser, and takes commands as JSON over HTTP. The
// journeys need few commands, so the client is here too.
package crossbrowser

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"mcpdoc/site/internal/sitetest"
	"mcpdoc/site/testenv"
)

// Browsers holds, by name, what starts each browser for as long as a test lasts.
var Browsers = map[string]func(*testing.T) Session{"Firefox": startFirefox, "WebKit": startWebKit}

// offline keeps Firefox from calling home. The first setting is the guarantee,
// as the sites under test have an address and no name. WebKitGTK's browser has
// no such services.
var offline = object{
	"network.dns.disabled":                       true,
	"network.trr.mode":                           5, // no DNS over HTTPS
	"network.proxy.type":                         0, // no proxy
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"app.update.disabledForTesting":              true,
	"app.normandy.enabled":                       false,
	"extensions.update.enabled":                  false,
	"media.gmp-manager.updateEnabled":            false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"dom.push.connection.enabled":                false,
}

func startFirefox(t *testing.T) Session {
	browser, driver := testenv.Firefox(t)
	port := freePort(t)
	start(t, command(t, driver, "--host=127.0.0.1", "--port="+port, "--websocket-port=0"))
	return newSession(t, port, object{"moz:firefoxOptions": object{"binary": browser, "args": []string{"-headless"}, "prefs": offline}})
}

func startWebKit(t *testing.T) Session {
	driver, xvfb := testenv.WebKit(t)
	display, port := startDisplay(t, xvfb), freePort(t)
	cmd := command(t, driver, "--host=127.0.0.1", "--port="+port)
	// There is no graphics card, and no desktop to talk to.
	cmd.Env = append(cmd.Env, "DISPLAY="+display, "GDK_BACKEND=x11", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1", "GIO_USE_PROXY_RESOLVER=dummy")
	start(t, cmd)
	return newSession(t, port, object{})
}

// startDisplay starts an X server that shows nothing, and returns its name.
func startDisplay(t *testing.T, xvfb string) string {
	cmd := command(t, xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1100x24")
	output, err := cmd.StdoutPipe()
	sitetest.Must(t, err)
	start(t, cmd)
	number, err := bufio.NewReader(output).ReadString('\n')
	sitetest.Must(t, err)
	return ":" + strings.TrimSpace(number)
}

// command prepares a program with a home folder of its own, so that it neither
// reads nor changes the user's settings.
func command(t *testing.T, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...) //nolint:noctx // A test's context ends before the cleanup in which the driver closes its browser.
	cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8"}
	return cmd
}

// start runs a program until the test ends, and shows its complaints if the test fails.
func start(t *testing.T, cmd *exec.Cmd) {
	var complaints strings.Builder
	cmd.Stderr, cmd.WaitDelay = &complaints, 5*time.Second
	sitetest.Must(t, cmd.Start())
	t.Cleanup(func() {
		if cmd.Process.Signal(os.Interrupt) != nil { // Windows has no such signal.
			_ = cmd.Process.Kill()
		}
		_ = cmd.Wait()
		if t.Failed() {
			t.Logf("%s said:\n%s", cmd.Path, &complaints)
		}
	})
}

// freePort has the system choose a port, as WebKit's driver cannot tell which it got.
func freePort(t *testing.T) string {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	sitetest.Must(t, err)
	defer listener.Close()
	return strconv.Itoa(int(listener.Addr().(*net.TCPAddr).AddrPort().Port()))
}
