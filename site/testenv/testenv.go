// Package testenv finds the outside programs that some tests need, and
// installs their npm packages. A test skips where a program is missing, unless
// the variable CI is set: there, it fails.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Chromium returns the path of Chromium or Chrome. The variable CHROMIUM names
// one that is not in a usual place.
func Chromium(t testing.TB) string {
	t.Helper()
	return program(t, "Chromium", os.Getenv("CHROMIUM"), "chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`)
}

// Node returns the path of Node.js.
func Node(t testing.TB) string {
	t.Helper()
	return program(t, "Node.js", "node")
}

// Java returns the paths of the Java launcher and compiler.
func Java(t testing.TB) (java, javac string) {
	t.Helper()
	return program(t, "Java", "java"), program(t, "a Java compiler", "javac")
}

// NodeModules returns a node_modules folder that holds the packages. Scripts
// find them when it is in the variable NODE_PATH.
func NodeModules(t testing.TB, packages Packages) string {
	t.Helper()
	Node(t)
	program(t, "npm", "npm")
	dir, err := packages.Install(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func program(t testing.TB, title string, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	missing(t, title)
	return ""
}

func missing(t testing.TB, title string) {
	t.Helper()
	lack(t, title+", which is not installed")
}

func lack(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal("this test needs " + what)
	}
	t.Skip("this test needs " + what)
}
