package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"mcpdoc/model"
	"mcpdoc/render/caption"
)

// effectSentence says in words what an effect of a packet does.
func effectSentence(e model.Effect, to model.Direction) templ.Component {
	return templ.Raw(effectHTML(e, to))
}

func effectHTML(e model.Effect, to model.Direction) string {
	code := func(name string) string { return "<code>" + templ.EscapeString(name) + "</code>" }
	sender, receiver := "server", "client"
	if to == model.Serverbound {
		sender, receiver = receiver, sender
	}
	field, thing := code(e.Field), templ.EscapeString(e.Thing)
	switch e.Kind {
	case model.EffectEnter:
		whose, condition := "from the "+sender, ""
		if e.Both {
			whose = "in both directions"
		}
		if e.Member != "" {
			condition = fmt.Sprintf(", if %s is %s", field, code(e.Member))
		}
		return fmt.Sprintf("Later packets %s are in the %s state%s.", whose, code(e.State), condition)
	case model.EffectVersion:
		return field + " is the version of all later packets."
	case model.EffectCompress:
		return "Later frames in both directions are compressed from " + field + " bytes."
	case model.EffectEncrypt:
		return "Later bytes in both directions are encrypted."
	case model.EffectBundle:
		return "It opens a bundle, or closes the one that is open."
	case model.EffectWait:
		return "The " + receiver + " answers it."
	case model.EffectUnframed:
		return "It has no frame, and is all that the " + sender + " sends."
	case model.EffectRegistries:
		return field + " gives the IDs of the server's own registries."
	case model.EffectRegistry:
		return code(e.Entries) + " gives the IDs of the registry that " + field + " names."
	case model.EffectPacks:
		return "The server may leave out the data of entries that the packs in " + field + " have."
	case model.EffectAssume:
		return fmt.Sprintf("Unless the server sends its own, the dimension type %s means %s.", code(e.TypeName), code(strings.ReplaceAll(e.Given, ",", ", ")))
	case model.EffectDimension:
		return field + " decides how later chunks are read."
	case model.EffectAdd:
		return fmt.Sprintf("From now on, the %s %s is known as %s.", thing, field, code(cmp.Or(e.TypeField, e.TypeName)))
	case model.EffectRemove:
		return fmt.Sprintf("Each %s in %s is gone.", thing, field)
	case model.EffectAbout:
		return fmt.Sprintf("What it means depends on what the %s %s is known as.", thing, field)
	}
	panic(model.Unhandled(e.Kind))
}

// transition is an effect on how later bytes are read, through a run of versions.
type transition struct {
	model.Effect
	packet *model.Packet // in the last of them
	first  *model.Version
}

func transitionsOf(p *model.Protocol) (all []*transition) {
	for _, h := range p.Packets {
		for _, packet := range h.In {
			if packet != nil {
				all = withTransitions(all, packet)
			}
		}
	}
	return all
}

// withTransitions adds a packet's transitions, or lengthens those that it had a version earlier.
func withTransitions(all []*transition, packet *model.Packet) []*transition {
	for _, e := range packet.Effects {
		i := slices.IndexFunc(all, func(t *transition) bool {
			return t.Effect == e && t.packet.History == packet.History && t.packet.Version.Index == packet.Version.Index-1
		})
		switch {
		case e.Kind.IsMeaning() || e.Kind == model.EffectWait:
		case i >= 0:
			all[i].packet = packet
		default:
			all = append(all, &transition{e, packet, packet.Version})
		}
	}
	return all
}

func (t *transition) versions(p *model.Protocol) string {
	from := caption.FirstRelease(t.first)
	_, to := caption.ReleaseEnds(t.packet.Version)
	switch fromStart, toEnd := t.first.Index == 0, t.packet.Version == p.Latest(); {
	case fromStart && toEnd:
		return "All"
	case toEnd:
		return "From " + from
	case fromStart:
		return "Up to " + to
	}
	return from + "–" + to
}
