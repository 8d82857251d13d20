package main

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progressDelay is how long work may take before it is shown.
const progressDelay = 500 * time.Millisecond

// progress draws a bar on a terminal once work has proved long. Elsewhere it
// prints nothing. It is safe for concurrent use.
type progress struct {
	terminal io.Writer // nil if the stream is none
	title    string
	from     time.Time

	mutex sync.Mutex
	bar   *progressbar.ProgressBar
}

func newProgress(w io.Writer, title string) *progress {
	p := &progress{title: title, from: time.Now().Add(progressDelay)}
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		p.terminal = w
	}
	return p
}

func (p *progress) set(done, total int) {
	if p.terminal == nil || time.Now().Before(p.from) {
		return
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar == nil {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription(p.title),
			progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false), progressbar.OptionSetWidth(30),
			progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	_ = p.bar.Set(done)
}

// clear takes the bar away, once the work is over.
func (p *progress) clear() {
	if p.bar != nil {
		_ = p.bar.Clear()
	}
}
