// Package browsertest drives sites in Chromium. Its own tests are the
// project's browser tests, which so share one browser.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/chromedp"

	"mcpdoc/site/testenv"
)

// patience is how long a step may take. It only ends a test that would hang.
const patience = 90 * time.Second

var browser struct {
	once  sync.Once
	ctx   context.Context
	err   error
	close func()
}

// Main runs a package's tests and closes the browser. Call it from TestMain.
func Main(m *testing.M) {
	m.Run()
	if browser.close != nil {
		browser.close()
	}
}

func startBrowser(path string) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1280, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root, Chromium will not start with one
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, cancel := chromedp.NewContext(allocator)
	browser.ctx, browser.err = ctx, chromedp.Do(ctx)
	browser.close = func() {
		cancel()
		release()
	}
}

// Tab is a browser tab that lasts as long as a test. An error in its console
// fails the test: that includes exceptions, failed requests and whatever the
// content security policy blocks.
type Tab struct {
	// Context is for the parts of chromedp that Tab does not wrap.
	Context context.Context

	t       testing.TB
	allowed []string
}

// Open loads a page in a new tab, after any steps that prepare the tab. Tabs
// share storage when they share a host and port, and each test server has a
// port of its own.
func Open(t testing.TB, url string, prepare ...chromedp.Action[chromedp.Void]) *Tab {
	t.Helper()
	path := testenv.Chromium(t)
	browser.once.Do(func() { startBrowser(path) })
	if browser.err != nil {
		t.Fatalf("starting Chromium: %v", browser.err)
	}
	ctx, cancel := chromedp.NewContext(browser.ctx)
	tab := &Tab{Context: ctx, t: t}

	messages, logged := chromedp.Console(ctx), make(chan []string)
	go func() {
		var faults []string
		for message, err := range messages {
			if err != nil {
				break
			}
			if message.Type == chromedp.ConsoleError || message.IsException() {
				faults = append(faults, message.Text+" ("+message.URL+")")
			}
		}
		logged <- faults
	}()
	// A tab that has crashed answers nothing, so a step would only seem slow.
	crashes, crashed := chromedp.Events(ctx, inspector.TargetCrashed), make(chan bool)
	go func() {
		for _, err := range crashes {
			cancel()
			crashed <- err == nil
			return
		}
		crashed <- false
	}()
	t.Cleanup(func() {
		cancel()
		if <-crashed {
			t.Error("the tab crashed")
		}
		for _, fault := range <-logged {
			if !slices.ContainsFunc(tab.allowed, func(part string) bool { return strings.Contains(fault, part) }) {
				t.Errorf("console: %s", fault)
			}
		}
	})
	tab.Allow("/favicon.ico") // the browser's own guess, not the page's request
	tab.Do(prepare...)
	tab.Go(url)
	return tab
}

// Allow expects the console errors whose text or address contains part.
func (tab *Tab) Allow(part string) { tab.allowed = append(tab.allowed, part) }

// Go loads a page.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
}

// Do runs steps in order.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Run runs an action and returns its result.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatal(err)
	}
	return result
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait returns when a JavaScript expression is truthy. The page may reload or
// the expression throw in the meantime.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.Context, patience)
	defer cancel()
	outcome := "it stayed false"
	for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return
		} else if err != nil && ctx.Err() == nil {
			outcome = fmt.Sprint("last error: ", err)
		}
	}
	tab.t.Fatalf("gave up waiting for %s: %s", expression, outcome)
}
