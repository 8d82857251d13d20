package crossbrowser

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"mcpdoc/site/internal/sitetest"
)

var screenshots = flag.String("screenshots", "", "save pictures of the journeys in this `folder`")

// WebDriver's codes for keys. Control stays down to the end of what is typed.
const (
	Enter   = "\uE007"
	Control = "\uE009"
	End     = "\uE010"

	Paste = Control + "v"
)

// Reader uses a browser as a person does, with real clicks and keys. A step
// that fails ends the test.
type Reader struct {
	*testing.T
	Session Session
}

func (r Reader) do(command string, parameters object) {
	r.Helper()
	sitetest.Must(r, r.Session.post(command, parameters, nil))
}

// Go loads a page.
func (r Reader) Go(url string) {
	r.Helper()
	r.do("/url", object{"url": url})
}

// Back presses the browser's Back button.
func (r Reader) Back() {
	r.Helper()
	r.do("/back", object{})
}

// Reload presses the browser's Reload button.
func (r Reader) Reload() {
	r.Helper()
	r.do("/refresh", object{})
}

// Resize sets the size of the window.
func (r Reader) Resize(width, height int) {
	r.Helper()
	r.do("/window/rect", object{"width": width, "height": height})
}

// Click clicks an element, as soon as there is one to click.
func (r Reader) Click(selector string) {
	r.Helper()
	r.use(selector, "/click", object{})
}

// Type gives an element the focus and presses keys.
func (r Reader) Type(selector, keys string) {
	r.Helper()
	r.use(selector, "/value", object{"text": keys})
}

// Retype replaces the text of a box.
func (r Reader) Retype(selector, text string) {
	r.Helper()
	r.Type(selector, Control+"a")
	r.Type(selector, text)
}

func (r Reader) use(selector, command string, parameters object) {
	r.Helper()
	eventually(r.T, func() error {
		element, err := r.Session.find(selector)
		if err != nil {
			return err
		}
		return r.Session.post(element+command, parameters, nil)
	})
}

// Run runs JavaScript in the page.
func (r Reader) Run(script string) {
	r.Helper()
	r.do("/execute/sync", object{"script": script, "args": []any{}})
}

// Await waits until a JavaScript expression, as a string, has a value. The page
// may reload or the expression throw in the meantime.
func (r Reader) Await(expression, want string) {
	r.Helper()
	r.await(expression, want, func(got string) bool { return got == want })
}

// See waits until an element is drawn and shows a text, among any other.
func (r Reader) See(selector, text string) {
	r.Helper()
	drawn := fmt.Sprintf(`[...document.querySelectorAll(%q)].filter((e) => e.getClientRects().length).map((e) => e.innerText)`, selector)
	r.await(drawn, text, func(got string) bool { return strings.Contains(got, text) })
}

// Reach waits until the page at an address has loaded.
func (r Reader) Reach(url string) {
	r.Helper()
	r.Await(`document.readyState === "complete" && location.href`, url)
}

func (r Reader) await(expression, want string, accepts func(string) bool) {
	r.Helper()
	eventually(r.T, func() error {
		var got string
		err := r.Session.post("/execute/sync", object{"script": "return String(" + expression + ")", "args": []any{}}, &got)
		if err == nil && !accepts(got) {
			return fmt.Errorf("%s is %q, want %q", expression, got, want)
		}
		return err
	})
}

// Screenshot saves a picture of the window, if pictures were asked for.
func (r Reader) Screenshot(name string) {
	r.Helper()
	if *screenshots == "" {
		return
	}
	file := strings.ReplaceAll(r.Name(), "/", "-") + "-" + name + ".png"
	var picture []byte
	sitetest.Must(r, r.Session.get("/screenshot", &picture))
	sitetest.Must(r, os.WriteFile(filepath.Join(*screenshots, file), picture, 0o644))
}
