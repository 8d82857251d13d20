package resolve

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
)

// effectForm is one way to write an !effect line. Words in capitals stand for names.
type effectForm struct {
	words string
	kind  model.EffectKind
}

var effectForms = []effectForm{
	{"enter STATE", model.EffectEnter},
	{"enter STATE if FIELD is MEMBER", model.EffectEnter},
	{"both enter STATE", model.EffectEnter},
	{"both enter STATE if FIELD is MEMBER", model.EffectEnter},
	{"version NUMBER", model.EffectVersion},
	{"compress NUMBER", model.EffectCompress},
	{"encrypt", model.EffectEncrypt},
	{"bundle", model.EffectBundle},
	{"wait", model.EffectWait},
	{"unframed", model.EffectUnframed},
	{"registries FIELD", model.EffectRegistries},
	{"registry FIELD with ENTRIES", model.EffectRegistry},
	{"packs FIELD", model.EffectPacks},
	{"assume ENTRY gives VALUES", model.EffectAssume},
	{"dimension FIELD", model.EffectDimension},
	{"add THING NUMBER as TYPE", model.EffectAdd},
	{"add THING NUMBER named ENTRY", model.EffectAdd},
	{"remove THING FIELD", model.EffectRemove},
	{"about THING NUMBER", model.EffectAbout},
	{"about THING NUMBER gives NAME", model.EffectAbout},
}

func formOfEffect(words []place) (form effectForm, found bool) {
	fits := func(wanted string, word place) bool { return fitsEffect(wanted, word.text()) }
	for _, form := range effectForms {
		if slices.EqualFunc(strings.Fields(form.words), words, fits) {
			return form, true
		}
	}
	return effectForm{}, false
}

// wordsOf splits a text at its spaces.
func wordsOf(text place) (words []place) {
	start := text.span.Start
	for word := range strings.FieldsSeq(text.text()) {
		start += strings.Index(text.file.Text[start:], word)
		words = append(words, place{text.file, source.Span{Start: start, End: start + len(word)}})
		start += len(word)
	}
	return words
}

// usesInEffect enters the states, fields and members that an !effect line names.
func (t *symbolTable) usesInEffect(text place) {
	words := wordsOf(text)
	form, _ := formOfEffect(words)
	for i, role := range strings.Fields(form.words) {
		if role == "STATE" {
			t.use(t.root.find(StateSymbol, words[i].text()), words[i])
		}
		if role == "ENTRY" {
			t.mayUseEntry(words[i].text(), words[i])
		}
		t.useBound(words[i])
	}
}

// EffectWordsAfter lists what can follow some words of an !effect line: words, and
// in capitals the kinds of name.
func EffectWordsAfter(typed []string) (next []string) {
	for _, form := range effectForms {
		words := strings.Fields(form.words)
		if len(words) > len(typed) && slices.EqualFunc(words[:len(typed)], typed, fitsEffect) {
			next = append(next, words[len(typed)])
		}
	}
	return next
}

func fitsEffect(wanted, word string) bool { return wanted == word || wanted == strings.ToUpper(wanted) }

// effects resolves the !effect lines of a packet whose fields have been resolved.
func (r *resolver) effects(info *defInfo, brokenFields bool) (effects []model.Effect) {
	for _, l := range info.line.attrs {
		if l.Name.Text != "effect" || !l.has(info.version) {
			continue
		}
		words := wordsOf(place{l.file.Source, l.Text.Span})
		form, found := formOfEffect(words)
		if !found {
			r.unknownEffect(words[0])
			continue
		}
		e := effectReader{resolver: r, packet: info, brokenFields: brokenFields, Effect: model.Effect{Kind: form.kind}}
		for i, role := range strings.Fields(form.words) {
			e.take(role, words[i])
		}
		effects = append(effects, e.Effect)
	}
	return effects
}

func (r *resolver) unknownEffect(at place) {
	verb := at.text()
	var verbs, forms []string
	for _, form := range effectForms {
		first, _, _ := strings.Cut(form.words, " ")
		verbs = append(verbs, first)
		if first == verb {
			forms = append(forms, form.words)
		}
	}
	if len(forms) == 0 {
		r.errorf(at, "unknown effect %s", verb).suggestChoice(verb, slices.Compact(verbs))
		return
	}
	r.errorf(at, "cannot read this effect").suggest("write " + strings.Join(forms, ", or "))
}

// effectReader fills in an effect, a word at a time.
type effectReader struct {
	*resolver
	model.Effect
	packet       *defInfo
	brokenFields bool
	at           place        // of the word
	last         *model.Field // the one that was named last; nil if there is no such field
}

func (e *effectReader) take(role string, at place) {
	word := at.text()
	e.at = at
	switch role {
	case "both":
		e.Both = true
	case "STATE":
		e.State = e.state(word)
	case "FIELD":
		e.Field = e.field(word)
	case "NUMBER":
		e.Field = e.field(word)
		e.require(word, "an integer", func(t *model.Type) bool { return t.Underlying().Kind == model.KindInteger })
	case "MEMBER":
		e.Member = e.member(word)
	case "ENTRIES":
		e.Entries = e.field(word)
		e.require(word, "a list", func(t *model.Type) bool { return t.Underlying().Kind == model.KindList })
	case "THING":
		e.Thing = word
	case "TYPE":
		e.TypeField = e.field(word)
		e.require(word, "a string or the ID of an entry of a registry", func(t *model.Type) bool { return t.IsString() || t.IDs().Registry != "" })
	case "ENTRY":
		e.TypeName = word
	case "NAME":
		e.Given = word
	case "VALUES":
		e.Given = word
		if slices.ContainsFunc(strings.Split(word, ","), func(pair string) bool { return strings.Count(pair, "=") != 1 }) {
			e.errorf(at, "cannot read these values").suggest("write name=value,name=value")
		}
	}
}

func (e *effectReader) state(name string) string {
	var names []string
	for _, state := range e.protocol.States {
		names = append(names, state.Name)
	}
	if !slices.Contains(names, name) {
		e.errorf(e.at, "unknown state %s", name).suggestChoice(name, names)
	}
	return name
}

func (e *effectReader) field(key string) string {
	var keys []string
	for field := range model.Fields(e.packet.Items) {
		if field.Key == key {
			e.last = field
			e.bindings.useField(e.at, 0, field)
			return field.Name
		}
		keys = append(keys, field.Key)
	}
	e.last = nil
	e.complain("%s has no field %s in version %s", e.packet.Key, key, e.key(e.packet.version)).suggestChoice(key, keys)
	return key
}

func (e *effectReader) require(key, what string, fits func(*model.Type) bool) {
	if e.last != nil && !fits(e.last.Type) {
		e.complain("this effect needs %s to be %s", key, what)
	}
}

func (e *effectReader) member(key string) string {
	if e.last == nil {
		return key
	}
	var keys []string
	if t := e.last.Type.Underlying(); t.Kind == model.KindNamed && t.Def.Form == model.Enum {
		e.bindings.useMember(e.at, e.infos[t.Def])
		for _, member := range t.Def.Members {
			if member.Key == key {
				return member.Name
			}
			keys = append(keys, member.Key)
		}
	}
	e.complain("%s has no member %s in version %s", e.last.Key, key, e.key(e.packet.version)).suggestChoice(key, keys)
	return key
}

// complain reports a mistake about a field, unless an earlier one may be its cause.
func (e *effectReader) complain(format string, args ...any) advisable {
	if e.brokenFields || e.last != nil && e.last.Type.Underlying() == invalidType {
		return advisable{}
	}
	return e.errorf(e.at, format, args...)
}
