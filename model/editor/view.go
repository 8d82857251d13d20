package editor

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// View is all that the page draws. Its offsets count the bytes on show, and its
// size does not grow with theirs.
type View struct {
	Size      int
	From, To  int    // the bytes that Hex and Printable spell
	Hex       string // "0a 1b"
	Printable string
	Problem   string // why the bytes are no packet

	Layers          []Layer
	Layer           Layer
	Threshold, Java string
	JavaVersions    []Choice

	Title    string // of the packet
	Place    string // its state, direction and version
	Page     string // the path of its page, unless the reader is on it
	Rows     []Row
	Menus    []Menu
	Version  string // this and the next two are the workbench's filter
	State    string
	Receiver string

	Candidates []Candidate
}

// Row is one line of the form.
type Row struct {
	Path, Label, Type string
	Depth             int
	Control           Control
	Text              string
	Choices           string // the name of a Menu
	Note, Error       string

	// The row's bytes run from Start to End. Lengths and presence flags stop at
	// Payload, and from Own on they belong to the rows of its parts.
	Start, Payload, Own, End int
	Hex                      string // the first few of its own

	Outer, Unread       bool // it is no field, or could not be read
	Optional, Present   bool
	Foldable, Open      bool
	Addable, Removable  bool
	First, Last, Length int // of its parts, those from First up to Last have rows
}

// Menu is a list of choices that rows share.
type Menu struct {
	Name    string
	Choices []Choice
}

// Candidate is something that the workbench's bytes could be.
type Candidate struct {
	Title, Place, Versions string
	Summary                string // the start of its fields, or why it fails
	Failed, Current        bool
}

// View describes the editor as it is now.
func (e *Editor) View() *View {
	shown := e.wire[e.window.from:e.window.to]
	v := &View{
		Size: len(e.wire), From: e.window.from, To: e.window.to, Hex: codec.SpacedHex(shown), Printable: printable(shown),
		Layers: e.layers(), Layer: e.wrapping.layer(),
	}
	v.Threshold, v.Java = e.wrapping.spell()
	v.Version, v.State, v.Receiver = e.search.filter.spell()
	if e.problem != nil {
		v.Problem = e.problem.Text
	}
	if e.wrapping.java != nil {
		for _, version := range slices.Backward(e.carrier.Versions) {
			v.JavaVersions = append(v.JavaVersions, Choice{strconv.Itoa(version.Number), version.Label()})
		}
	}
	if p := e.packet(); p != nil {
		v.Title, v.Place = p.Title, placeOf(p)+", "+versionName(p.Version)
		if p != e.home {
			v.Page = "/" + e.protocol.Name + "/" + strconv.Itoa(p.Version.Number) + "/" + p.History.Path() + "/"
		}
	}
	former{e, v}.packetRows()
	for _, r := range e.search.readings {
		v.Candidates = append(v.Candidates, e.candidate(r))
	}
	return v
}

func (e *Editor) candidate(r *reading) Candidate {
	c := Candidate{
		Title: r.packets[0].Title, Place: placeOf(r.packets[0]), Versions: runsOf(r.packets), Summary: r.summary,
		Failed: r.failed, Current: r.wrapping == e.wrapping && slices.Contains(r.packets, e.packet()),
	}
	if !r.failed {
		c.Summary = clip(r.summary)
	}
	if r.wrapping.java != nil {
		c.Place += ", in a plugin message"
	}
	if r.wrapping.compressed {
		c.Place += ", framed with compression on"
	} else if r.wrapping.framed {
		c.Place += ", framed"
	}
	return c
}

func placeOf(p *model.Packet) string { return strings.TrimSpace(p.State.Name + " " + p.To.String()) }

func versionName(v *model.Version) string {
	if len(v.Names) == 0 {
		return "version " + v.Label()
	}
	return v.Label() + " (" + strconv.Itoa(v.Number) + ")"
}

// runsOf names the versions of packets that are given newest first:
// "1.9–1.12.2 (107–340), 1.14 (477)".
func runsOf(packets []*model.Packet) string {
	var runs []string
	for end := len(packets); end > 0; {
		first, start := packets[end-1].Version, end-1
		for start > 0 && packets[start-1].Version.Index == packets[start].Version.Index+1 {
			start--
		}
		last := packets[start].Version
		numbers := strconv.Itoa(first.Number) + "–" + strconv.Itoa(last.Number)
		switch {
		case first == last:
			runs = append(runs, versionName(first))
		case len(first.Names) == 0 || len(last.Names) == 0:
			runs = append(runs, "versions "+numbers)
		default:
			runs = append(runs, first.Names[0]+"–"+last.Names[len(last.Names)-1]+" ("+numbers+")")
		}
		end = start
	}
	return strings.Join(runs, ", ")
}
