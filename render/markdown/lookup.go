package markdown

import (
	"path"
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/source"
	"mcpdoc/render/subject"
	"mcpdoc/render/urls"
)

// label stands in a sentence for a name that was written as a path. It tells a
// packet from the one of the same name whose text it is in.
func (n referent) label(from *model.PacketHistory) string {
	h := n.Ref.Packet
	switch {
	case n.Ref.Registry != nil:
		return n.Ref.Registry.Name
	case h == nil:
		return n.Ref.Type.Name
	case from == nil || from == h || from.Name != h.Name:
		return h.Name
	case from.State == h.State:
		return h.Name + " (" + h.To.String() + ")"
	}
	return h.Name + " (" + h.State.Name + ")"
}

// find looks a name up. If it fails, the mistake lacks only its place.
func (at place) find(name string) (referent, *Mistake) {
	protocols, local := at.Protocols, name
	if at.protocol != nil {
		protocols = []*model.Protocol{at.protocol}
	}
	if first, rest, ok := strings.Cut(name, "/"); ok && (at.protocol == nil || at.protocol.FindState(first) == nil) {
		if p := at.protocolNamed(first); p != nil {
			protocols, local = []*model.Protocol{p}, rest
		}
	}
	if b := builtin.Named(name); b != nil {
		return referent{builtin: b.Name}, nil
	}
	var found []referent
	for _, p := range protocols {
		for _, t := range at.findIn(p, local) {
			found = append(found, referent{Protocol: p, Ref: t})
		}
	}
	found = narrow(found, func(n referent) bool { return !n.Protocol.Secondary })
	switch len(found) {
	case 0:
		suggestion := at.suggestions.Get(nameKey{at.protocol, name}, func() string { return suggestName(protocols, local) })
		return referent{}, &Mistake{Message: "no packet or type is called " + name, Suggestion: suggestion}
	case 1:
		return found[0], nil
	}
	choices := make([]string, len(found))
	for i, n := range found {
		choices[i] = strings.Trim(urls.Subject(n.Protocol, nil, n.Ref), "/")
		if n.Protocol == at.protocol {
			choices[i] = strings.TrimPrefix(choices[i], n.Protocol.Name+"/")
		}
	}
	return referent{}, &Mistake{Message: "several things are called " + name, Suggestion: "write one of " + strings.Join(choices, ", ")}
}

// findIn prefers a type of exactly that name, then such a registry, then the packets
// nearest to the text.
func (at place) findIn(p *model.Protocol, name string) []subject.Ref {
	typeName, onlyType := strings.CutPrefix(name, "types/")
	typ := p.FindType(typeName)
	if r := registryCalled(p, name); r != nil && (typ == nil || typ.Name != name) {
		return []subject.Ref{subject.OfRegistry(r)}
	}
	var packets []*model.PacketHistory
	if !onlyType && (typ == nil || typ.Name != name) {
		packets = at.findPackets(p, name)
	}
	if len(packets) == 0 && typ != nil {
		return []subject.Ref{{Type: typ}}
	}
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.State == at.state })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return at.packet != nil && h.To == at.packet.To })
	packets = narrow(packets, func(h *model.PacketHistory) bool { return h.Latest() != nil && h.Latest().Source.At.File == at.file })
	packets = model.WithoutTwin(packets)
	targets := make([]subject.Ref, len(packets))
	for i, h := range packets {
		targets[i].Packet = h
	}
	return targets
}

func (at place) isRegistry(name string) bool {
	return at.protocol != nil && registryCalled(at.protocol, name) != nil
}

// registryCalled reads "item" or "registries/item", unless a packet is spelt just so.
// A name with a capital needs the long form, so that linking to a packet reads no registry.
func registryCalled(p *model.Protocol, name string) *model.Registry {
	if name != strings.ToLower(name) && !strings.HasPrefix(name, "registries/") {
		return nil
	}
	own := strings.TrimPrefix(name, "registries/")
	r := p.Registries.Find(own)
	if r == nil || r.Name != own || slices.ContainsFunc(p.Packets, func(h *model.PacketHistory) bool { return h.Name == name || h.Path() == name }) {
		return nil
	}
	return r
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
	return s.packetNames.Get(p, func() map[string][]*model.PacketHistory {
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
		for _, r := range p.Registries.All() {
			known = append(known, r.Name, "registries/"+r.Name)
		}
	}
	if suggestion := source.DidYouMean(name, known); suggestion != "" {
		return suggestion
	}
	return `for plain brackets, write \[ or put the text in backticks`
}
