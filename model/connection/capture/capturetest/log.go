package capturetest

import (
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection/follow"
)

// Log has a line for all that a follower finds: "1 play/clientbound KeepAlive",
// with any error after it, or "1 notice: …".
type Log struct {
	Lines     []string
	Explained []string // the JSON of each packet
	message   *codec.Message
}

// NewLog returns a follower that writes to a log.
func NewLog(p *model.Protocol, secrets ...[]byte) (*follow.Follower, *Log) {
	c := codec.New(deflate.Standard{})
	log := &Log{message: c.NewMessage()}
	return follow.New(p, c, follow.Options{Compressor: deflate.Standard{}, Secrets: secrets, Meaning: true}, log), log
}

// Packet is for the follower.
func (l *Log) Packet(p *follow.Packet) {
	line := fmt.Sprint(p.Connection, " ", p.Scope)
	if p.Def != nil {
		line += " " + p.Def.Name
	}
	if p.Bundled {
		line += " bundled"
	}
	if err := p.Decode(l.message); err != nil {
		line += " failed: " + err.Error()
	}
	l.Lines, l.Explained = append(l.Lines, line), append(l.Explained, string(l.message.AppendExplained(nil)))
}

// Notice is for the follower.
func (l *Log) Notice(n follow.Notice) {
	kinds := [...]string{follow.Progress: "notice", follow.NeedsSecret: "locked", follow.Fault: "fault"}
	l.Lines = append(l.Lines, fmt.Sprintf("%d %s: %s", n.Connection, kinds[n.Kind], n.Text))
}

// With returns the lines that contain a text.
func (l *Log) With(text string) []string {
	return slices.DeleteFunc(slices.Clone(l.Lines), func(line string) bool { return !strings.Contains(line, text) })
}

func (l *Log) String() string { return strings.Join(l.Lines, "\n") }

// EndsWith reports whether the last lines contain some texts, one each.
func (l *Log) EndsWith(texts ...string) bool {
	return len(texts) <= len(l.Lines) && slices.EqualFunc(l.Lines[len(l.Lines)-len(texts):], texts, strings.Contains)
}
