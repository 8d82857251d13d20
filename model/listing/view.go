package listing

import (
	"fmt"
	"time"

	"mcpdoc/model"
	"mcpdoc/model/connection/follow"
)

// View is a stretch of the filtered list.
type View struct {
	Summary
	Length int   `json:"length"` // of the whole filtered list
	First  int   `json:"first"`
	Rows   []Row `json:"rows"`
}

// Row is a packet or, if it has no receiver, a notice.
type Row struct {
	Entry      int    `json:"entry"` // stays the same under any filter
	Connection int    `json:"connection"`
	Time       string `json:"time"` // seconds since the first connection, if known
	Receiver   string `json:"receiver"`
	State      string `json:"state"`
	ID         string `json:"id"`
	Title      string `json:"title"`
	Page       string `json:"page"`
	Text       string `json:"text"` // the start of its fields, its error, or the notice
	Failed     bool   `json:"failed"`
	Bundled    bool   `json:"bundled"`
}

// View returns rows of the entries that pass the filter. A stretch past the end moves back.
func (l *Listing) View(first, count int) *View {
	const mostRows = 500
	count = min(max(count, 0), mostRows, len(l.shown))
	v := &View{Summary: l.summary, Length: len(l.shown), First: min(max(first, 0), len(l.shown)-count), Rows: []Row{}}
	for _, i := range l.shown[v.First:][:count] {
		v.Rows = append(v.Rows, l.row(i))
	}
	return v
}

func (l *Listing) row(i int) Row {
	const briefWidth = 160
	e := l.entries[i]
	if n := e.notice; n != nil {
		return Row{Entry: i, Connection: n.Connection, Time: l.since(n.Time), Text: n.Text, Failed: e.failed}
	}
	p := e.packet
	row := Row{
		Entry: i, Connection: p.Connection, Time: l.since(p.Time), Receiver: follow.Receiver(p.To), State: p.State.Name,
		Title: unknownTitle, Failed: e.failed, Bundled: p.Bundled,
	}
	if p.Def != nil {
		row.ID, row.Title = model.Hex(int64(p.Def.ID)), p.Def.Title
		row.Page = fmt.Sprintf("/%s/%s/%s/", l.protocol.Name, p.Version.Key(), p.Def.History.Path())
	}
	if err := p.Decode(l.message); err != nil {
		row.Text = err.Error()
	} else {
		row.Text = string(follow.AppendBrief(nil, l.message, briefWidth))
	}
	return row
}

func (l *Listing) since(at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return fmt.Sprintf("%.3f", at.Sub(l.start).Seconds())
}
