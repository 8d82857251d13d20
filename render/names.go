package render

import (
	"path"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/source"
)

// named is what a name in brackets stands for.
type named struct {
	protocol *model.Protocol
	target   target
	builtin  string // set in place of the others
}

func (n named) href(sc scope) string {
	switch {
	case n.builtin != "":
		return sc.site.builtinHref(n.builtin)
	case n.protocol == sc.protocol:
		return sc.link(n.target)
	}
	return sc.site.scope(n.protocol, n.protocol.Latest()).link(n.target)
}

func (n named) openingTag(sc scope) string {
	if n.builtin == "" && n.protocol == sc.protocol {
		return `<a class="follow" href="` + n.href(sc) + `">`
	}
	return `<a href="` + templ.EscapeString(n.href(sc)) + `">`
}

// label stands in a sentence for a name that was written as a path. It tells a
// packet from the one of the same name whose text it is in.
func (n named) label(from *model.PacketHistory) string {
	h := n.target.packet
	switch {
	case h == nil:
		return n.target.typ.Name
	case from == nil || from == h || from.Name != h.Name:
		return h.Name
	case from.State == h.State:
		return h.Name + " (" + h.To.String() + ")"
	}
	return h.Name + " (" + h.State.Name + ")"
}

// find looks a name up. If it fails, the mistake lacks only its place.
func (at setting) find(name string) (named, *mistake) {
	protocols, local := at.site.project.Protocols, name
	if at.protocol != nil {
		protocols = []*model.Protocol{at.protocol}
	}
	if first, rest, ok := strings.Cut(name, "/"); ok && (at.protocol == nil || at.protocol.FindState(first) == nil) {
		if p := at.site.protocolNamed(first); p != nil {
			protocols, local = []*model.Protocol{p}, rest
		}
	}
	if b := builtin.Named(name); b != nil {
		return named{builtin: b.Name}, nil
	}
	var found []named
	for _, p := range protocols {
		for _, t := range at.findIn(p, local) {
			found = append(found, named{protocol: p, target: t})
		}
	}
	switch len(found) {
	case 0:
		suggestion := at.site.suggestions.get(nameKey{at.protocol, name}, func() string { return suggestName(protocols, local) })
		return named{}, &mistake{message: "no packet or type is called " + name, suggestion: suggestion}
	case 1:
		return found[0], nil
	}
	choices := make([]string, len(found))
	for i, n := range found {
		choices[i] = strings.Trim(n.target.path(n.protocol, nil), "/")
		if n.protocol == at.protocol {
			choices[i] = strings.TrimPrefix(choices[i], n.protocol.Name+"/")
		}
	}
	return named{}, &mistake{message: "several things are called " + name, suggestion: "write one of " + strings.Join(choices, ", ")}
}

// findIn prefers a type of exactly that name, then the packets nearest to the text.
func (at setting) findIn(p *model.Protocol, name string) []target {
	typeName, onlyType := strings.CutPrefix(name, "types/")
	typ := p.FindType(typeName)
	var packets []*model.PacketHistory
	if !onlyType && (typ == nil || typ.Name != name) {
		packets = at.site.findPackets(p, name)
	}
	if len(packets) == 0 && typ != nil {
		return []target{{typ: typ}}
	}
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.State == at.state })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return at.from != nil && h.To == at.from.To })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.Latest() != nil && h.Latest().Source.At.File == at.file })
	packets = model.WithoutTwin(packets)
	targets := make([]target, len(packets))
	for i, h := range packets {
		targets[i].packet = h
	}
	return targets
}

// findPackets prefers those whose declared name is spelt as the name is.
func (s *Site) findPackets(p *model.Protocol, name string) []*model.PacketHistory {
	among, slug := &model.Protocol{States: p.States, Packets: s.packetsCalled(p, name)}, model.Slug(path.Base(name))
	if found := among.FindPackets(name, func(h *model.PacketHistory) bool { return h.Slug == slug }); len(found) > 0 {
		return found
	}
	return among.FindPackets(name, nil)
}

// packetsCalled lists the few packets that a name could select: those with any
// name that ends as it does.
func (s *Site) packetsCalled(p *model.Protocol, name string) []*model.PacketHistory {
	ending := func(name string) string { return model.Fold(name[strings.LastIndexByte(name, '/')+1:]) }
	return s.packetNames.get(p, func() map[string][]*model.PacketHistory {
		called := map[string][]*model.PacketHistory{}
		for _, h := range p.Packets {
			for _, name := range append(h.OtherNames(), h.Name) {
				key := ending(name)
				if list := called[key]; len(list) == 0 || list[len(list)-1] != h {
					called[key] = append(list, h)
				}
			}
		}
		return called
	})[ending(name)]
}

// narrow keeps the preferred items, if there are any.
func narrow[T any](items []T, preferred func(T) bool) []T {
	if !slices.ContainsFunc(items, preferred) {
		return items
	}
	return slices.DeleteFunc(items, func(item T) bool { return !preferred(item) })
}

func suggestName(protocols []*model.Protocol, name string) string {
	var known []string
	for _, p := range protocols {
		for _, h := range p.Packets {
			known = append(known, h.Name, h.Path())
		}
		for _, h := range p.Types {
			known = append(known, h.Name)
		}
	}
	if suggestion := source.DidYouMean(name, known); suggestion != "" {
		return suggestion
	}
	return `for plain brackets, write \[ or put the text in backticks`
}
