package javasample

import (
	"cmp"
	_ "embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A helper is a static method, or a small record, that samples share. Some are
// written in the folder helpers. Those for numbers, texts and NBT are made from
// the parameters of a type. A file gets only the ones that it calls.

var (
	//go:embed helpers/Streams.java
	streamsSource string
	//go:embed helpers/Netty.java
	nettySource string
)

type writtenHelper struct {
	code  string
	calls []string
}

var writtenHelpers = sync.OnceValue(func() map[*API]map[string]writtenHelper {
	return map[*API]map[string]writtenHelper{
		Streams: parseHelpers(streamsSource),
		Netty:   parseHelpers(Netty.adapt(streamsSource) + nettySource),
	}
})

// parseHelpers reads the members of classes. Of two with one name, the later wins.
func parseHelpers(source string) map[string]writtenHelper {
	member := regexp.MustCompile(`(?ms)^(?: {4}/[^\n]*\n)* {4}(?:private static \S+|public record) (\w+)\(.*?^ {4}}\n`)
	found := member.FindAllStringSubmatch(source, -1)
	helpers := map[string]writtenHelper{}
	for _, match := range found {
		h := writtenHelper{code: match[0]}
		for _, other := range found {
			if strings.Contains(h.code, other[1]+"(") {
				h.calls = append(h.calls, other[1])
			}
		}
		helpers[match[1]] = h
	}
	return helpers
}

// need adds a written helper to the file, with those that it calls, and returns
// its name as the file must spell it.
func (f *file) need(name string) string {
	if f.lacks(name) {
		h := writtenHelpers()[f.api][name]
		f.helpers[name] = h.code
		for _, called := range h.calls {
			f.need(called)
		}
	}
	return f.qualifier + name
}

// call spells a call of a written helper.
func (f *file) call(name string, args ...string) string { return f.need(name) + "(" + join(args) + ")" }

// lacks reports whether the file has no helper of a name yet.
func (f *file) lacks(helper string) bool {
	_, has := f.helpers[helper]
	return !has
}

// addHelper adds a helper whose body a function prints.
func (f *file) addHelper(result, name, params string, body func(*method)) {
	f.helpers[name] = "" // it may call itself
	m := f.scratch().newHelperMethod()
	m.out = f.out[len(f.out):] // the file's spare room
	m.open("private static ", result, " ", name, "(", params, ")", f.api.throws)
	body(m)
	m.close()
	f.helpers[name] = string(m.out)
}

// made is [file.need] for a helper whose body a function prints.
func (f *file) made(result, name, params string, body func(*method)) string {
	if f.lacks(name) {
		f.addHelper(result, name, params, body)
	}
	return f.qualifier + name
}

// madeStems are what the names of made helpers go on with, after "read" or "write".
var madeStems = strings.Fields("VarInt VarLong UVarInt ZigZag SInt UInt Float UUID String UTF Latin1 Modified Nbt")

func isMadeHelper(name string) bool {
	stem := stemOf(name)
	return stem != name && slices.ContainsFunc(madeStems, func(made string) bool { return strings.HasPrefix(stem, made) })
}

func stemOf(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "read"), "write")
}

// helperMethods prints the helpers, with each writer just before its reader.
func (f *file) helperMethods(access string) {
	byStem := func(a, b string) int { return cmp.Or(cmp.Compare(stemOf(a), stemOf(b)), cmp.Compare(b, a)) }
	for _, name := range slices.SortedFunc(maps.Keys(f.helpers), byStem) {
		f.blank()
		f.print(strings.Replace(f.helpers[name], "private static", access+" static", 1))
	}
}
