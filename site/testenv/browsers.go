package testenv

import "testing"

// Firefox returns the paths of Firefox and of its WebDriver server.
func Firefox(t testing.TB) (browser, driver string) {
	t.Helper()
	return program(t, "Firefox", "firefox-esr", "firefox"), Conda(t, "geckodriver=0.37.1")
}

// WebKit returns the paths of WebKitGTK's WebDriver server, which knows where
// its browser is, and of the X server that the browser cannot run without.
func WebKit(t testing.TB) (driver, display string) {
	t.Helper()
	return program(t, "WebKitGTK's driver", "WebKitWebDriver"), program(t, "Xvfb", "Xvfb")
}
