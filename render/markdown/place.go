package markdown

import (
	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/memo"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// Site is what the links and embeds of a text can refer to.
type Site struct {
	*urls.Root
	Protocols []*model.Protocol
	Files     map[string][]byte // those of content/ that are published as they are
	// Draw shows embeds. Tables and diffs hold descriptions, so they come after this package.
	Draw func([]Embed) templ.Component

	packetNames memo.Map[*model.Protocol, map[string][]*model.PacketHistory]
	suggestions memo.Map[nameKey, string]
}

// Embed is one line of an embed block.
type Embed struct {
	Kind     EmbedKind
	Protocol *model.Protocol
	Ref      subject.Ref    // zero for transitions
	From     *model.Version // only for a diff
	To       *model.Version // also the version of a table
}

// EmbedKind is what an embed shows.
type EmbedKind int

// The kinds of embed.
const (
	EmbedTable       EmbedKind = iota // the fields of a packet or a type
	EmbedDiff                         // how those differ between two versions
	EmbedTransitions                  // the packets of a protocol that change how later ones are read
)

// nameKey is a name as a text of some protocol, or of none, spells it.
type nameKey struct {
	protocol *model.Protocol
	name     string
}

// place is where a text stands, which decides what its links mean. Any part may be unknown.
type place struct {
	*Site
	protocol *model.Protocol
	packet   *model.PacketHistory // the one that the text belongs to
	state    *model.State         // preferred among packets of one name
	file     string               // the definition that holds the text
	folder   string               // of content/, for relative links
	isPage   bool
}

// referent is what a name in brackets stands for.
type referent struct {
	Protocol *model.Protocol
	Ref      subject.Ref
	builtin  string // set in place of the others
}

func (s *Site) protocolNamed(name string) *model.Protocol {
	for _, p := range s.Protocols {
		if p.Name == name {
			return p
		}
	}
	return nil
}
