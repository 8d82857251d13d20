package listing

import (
	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection/follow"
)

// What the reader types into the filter is read by the page, with the matcher of the
// site's search. A capture has few kinds of packet however long it is, so the page is
// told those, and says which of them pass.

// Kind is all that a filter's words can tell of a packet.
type Kind struct {
	Connection int    `json:"connection"`
	Version    string `json:"version"`
	Title      string `json:"title"`
	Path       string `json:"path"` // of its page, below the version
}

type kindKey struct {
	connection int
	scope      codec.Scope
	def        *model.Packet
}

const unknownTitle = "Unknown packet"

// kindOf returns the number of a packet's kind.
func (l *Listing) kindOf(p *follow.Packet) int {
	key := kindKey{p.Connection, p.Scope, p.Def}
	number, known := l.numbers[key]
	if known {
		return number
	}
	kind := Kind{Connection: p.Connection, Version: p.Version.Key()}
	if p.Def != nil {
		kind.Title, kind.Path = p.Def.Title, p.Def.History.Path()+"/"
	} else { // a path that leads nowhere still tells the state and the direction
		kind.Title, kind.Path = unknownTitle, p.State.Name+"/"+p.To.String()+"//"
	}
	l.numbers[key], l.kinds = len(l.kinds), append(l.kinds, kind)
	return l.numbers[key]
}

// Kinds lists the kinds of packet, by number.
func (l *Listing) Kinds() []Kind { return l.kinds }

// Filter narrows the list to the packets of some kinds, by number, and perhaps to those
// that fail. With nil for the kinds, all pass, and so do the notices.
func (l *Listing) Filter(kinds map[int]bool, onlyFailed bool) {
	l.shown = l.shown[:0]
	for i, e := range l.entries {
		if (e.failed || !onlyFailed) && (kinds == nil || e.packet != nil && kinds[e.kind]) {
			l.shown = append(l.shown, i)
		}
	}
}
