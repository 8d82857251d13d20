package reference

import (
	"cmp"
	"fmt"

	"github.com/a-h/templ"

	"mcpdoc/model"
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
	case model.EffectDimension:
		return field + " decides how later chunks are read."
	case model.EffectAdd:
		return fmt.Sprintf("From now on, the %s %s has the type %s.", thing, field, code(cmp.Or(e.TypeField, e.TypeName)))
	case model.EffectRemove:
		return fmt.Sprintf("Each %s in %s is gone.", thing, field)
	case model.EffectAbout:
		return fmt.Sprintf("What its numbers mean depends on the type of the %s %s.", thing, field)
	}
	panic(model.Unhandled(e.Kind))
}
