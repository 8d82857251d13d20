package editor

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// View is all that the page draws. Its offsets count the bytes on show, and its
// size has a bound, however many those are.
type View struct {
	Size      int    `json:"size"`
	From      int    `json:"from"` // Hex and Printable spell the bytes from here
	To        int    `json:"to"`   // up to here
	Hex       string `json:"hex"`  // "0a 1b"
	Printable string `json:"printable"`
	Problem   string `json:"problem"` // why the bytes are no packet

	Link     string `json:"link"`     // the fragment that reopens the bytes
	Unlinked string `json:"unlinked"` // why there is none
	CanUndo  bool   `json:"canUndo"`
	CanRedo  bool   `json:"canRedo"`

	// The box outside the form that holds refused text, if any does, and the reason.
	RefusedBox string `json:"refusedBox"` // "$bytes" or "$threshold"
	Refusal    string `json:"refusal"`

	Layers       []connection.Layer `json:"layers"`
	Layer        connection.Layer   `json:"layer"`
	Threshold    string             `json:"threshold"`
	Java         string             `json:"java"`
	JavaVersions []Choice           `json:"javaVersions,omitempty"`
	Batch        *BatchView         `json:"batch,omitempty"`

	Title string `json:"title"` // of the packet
	Place string `json:"place"` // its state, direction and version
	Page  string `json:"page"`  // the path of its page, unless the reader is on it
	Rows  []Row  `json:"rows,omitempty"`
	Menus []Menu `json:"menus,omitempty"`

	// The workbench's filter, and what passes it.
	Version    string      `json:"version"`
	State      string      `json:"state"`
	Receiver   string      `json:"receiver"`
	Candidates []Candidate `json:"candidates,omitempty"`
}

// Row is one line of the form.
type Row struct {
	Path    string  `json:"path"`
	Label   string  `json:"label"`
	Type    string  `json:"type"`
	Depth   int     `json:"depth"`
	Control Control `json:"control"`
	Text    string  `json:"text"`
	Choices string  `json:"choices"` // the name of a Menu
	Note    string  `json:"note"`
	Error   string  `json:"error"`
	// Completions are texts that the box's could become, with their IDs as labels.
	Completions []Choice `json:"completions,omitempty"`

	Layer *Layer `json:"layer,omitempty"` // the map that the row has in place of a control

	// The row's bytes run from Start to End. Lengths and presence flags stop at
	// Payload, and from Own on the bytes belong to the rows of its parts.
	Start   int    `json:"start"`
	Payload int    `json:"payload"`
	Own     int    `json:"own"`
	End     int    `json:"end"`
	Hex     string `json:"hex"` // the first few of its own bytes

	Outer     bool `json:"outer,omitempty"`  // it is no field, but the like of an ID or a frame's length
	Unread    bool `json:"unread,omitempty"` // it stands for the bytes that could not be read
	Optional  bool `json:"optional,omitempty"`
	Present   bool `json:"present,omitempty"`
	Foldable  bool `json:"foldable,omitempty"`
	Open      bool `json:"open,omitempty"`
	Addable   bool `json:"addable,omitempty"`
	Removable bool `json:"removable,omitempty"`

	// Of its Length parts, those from First up to Last have rows.
	First  int `json:"first"`
	Last   int `json:"last"`
	Length int `json:"length"`
}

// Menu is a list of choices that rows share.
type Menu struct {
	Name    string   `json:"name"`
	Choices []Choice `json:"choices,omitempty"`
}

// Choice is one entry of a list to choose from.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Candidate is something that the workbench's bytes could be.
type Candidate struct {
	Title    string `json:"title"`
	Place    string `json:"place"`
	Versions string `json:"versions"`
	Summary  string `json:"summary"` // the start of its fields, or why it fails
	Failed   bool   `json:"failed,omitempty"`
	Current  bool   `json:"current,omitempty"`
}

// View describes the editor as it is now.
func (e *Editor) View() *View {
	defer e.site.Retry()
	shown := e.wire[e.window.from:e.window.to]
	v := &View{
		Size: len(e.wire), From: e.window.from, To: e.window.to, Hex: codec.SpacedHex(shown), Printable: printable(shown),
		Layers: e.layers(), Layer: e.wrapping.Layer(), Batch: e.batchView(),
	}
	v.Threshold, v.Java = settingsOf(e.wrapping)
	v.Version, v.State, v.Receiver = e.search.filter.spell()
	v.CanUndo, v.CanRedo = e.undoable()
	if box := e.refusedBox(); box != "" {
		v.RefusedBox, v.Refusal = box, e.refused.reason
	}
	if link, err := e.link(); err != nil {
		v.Unlinked = err.Error()
	} else {
		v.Link = link
	}
	if e.problem != nil {
		v.Problem = e.problem.Text
	}
	if len(e.elsewhere) > 0 {
		v.Problem = cmp.Or(v.Problem, "nothing fits the filter") + ". The bytes fit " + strings.Join(e.elsewhere, "; ")
	}
	if e.wrapping.Java != nil {
		for _, version := range slices.Backward(e.carrier.Versions) {
			v.JavaVersions = append(v.JavaVersions, Choice{strconv.Itoa(version.Number), version.Label()})
		}
	}
	if p := e.packet(); p != nil {
		in := connection.Place{Versions: []*model.Version{p.Version}, State: p.State, To: p.To}
		v.Title, v.Place = p.Title, placeOf(connection.Reading{Place: in})+", "+in.VersionNames()
		if p != e.home {
			v.Page = fmt.Sprintf("/%s/%s/%s/", e.protocolOf(p.Version).Name, p.Version.Key(), p.History.Path())
		}
	}
	e.reuse.beginView()
	former{Editor: e, view: v}.packetRows()
	for _, r := range e.search.readings {
		v.Candidates = append(v.Candidates, e.candidate(r))
	}
	return v
}

// protocolOf returns the page's protocol or, inside a plugin message, perhaps a variant of it.
func (e *Editor) protocolOf(v *model.Version) *model.Protocol {
	family := e.schema.Family()
	return family[slices.IndexFunc(family, func(p *model.Protocol) bool { return p.Versions[v.Index] == v })]
}

func (e *Editor) candidate(r connection.Reading) Candidate {
	c := Candidate{
		Title: r.Packet.Title, Place: placeOf(r), Versions: r.VersionNames(), Summary: clip(r.Fields),
		Failed: !r.Fits(), Current: r.Is(e.packet(), e.wrapping),
	}
	switch {
	case r.FrameErr != nil:
		c.Summary = r.FrameErr.Error()
	case r.PacketErr != nil:
		c.Summary = r.Content.Shift(r.PacketErr).Error()
	case r.Doubt != "":
		c.Summary = "unlikely, as " + r.Doubt + ": " + c.Summary
	}
	return c
}

// placeOf spells a state, a direction and any wrapping.
func placeOf(r connection.Reading) string {
	place := strings.TrimSpace(r.State.Key() + " " + r.To.String())
	return strings.TrimSuffix(place+", "+r.Wrapping.String(), ", ")
}
