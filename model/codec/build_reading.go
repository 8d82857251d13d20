package codec

import (
	"cmp"
	"maps"
	"slices"

	"mcpdoc/model/codec/jsontree"
)

// Bytes may be given as their "value", as their "$reading", or as both. The value
// alone keeps every bit, so with both it is the one that is written. Someone may
// have changed just one of the two, so they must agree.

// unsettled is bytes whose reading waits for the fields after them.
type unsettled struct {
	at      int32
	wrapper jsontree.Value
}

// onlyReading reports whether bytes are to be encoded from their reading.
func onlyReading(wrapper jsontree.Value) bool {
	return wrapper.Get(ReadingKey).Kind() != jsontree.Missing && wrapper.Get("value").Kind() == jsontree.Missing
}

// wrappedBytes builds bytes from their object.
func (b *builder) wrappedBytes(at int32, o *op, wrapper jsontree.Value) {
	for key := range wrapper.Members() {
		if key != "value" && !slices.Contains(readingKeys, key) {
			b.refuse(at, "unknown key "+quote(key)+"; "+choices([]string{"value", ReadingKey, givenKey}))
		}
	}
	if !onlyReading(wrapper) {
		b.hold(at, b.bytes(at, o, wrapper.Get("value")))
	}
	b.noteReading(at, wrapper)
}

func (b *builder) noteReading(at int32, wrapper jsontree.Value) {
	switch {
	case wrapper.Get(ReadingKey).Kind() == jsontree.Missing:
	case b.nodes[at].op.looksAhead:
		b.unsettled = append(b.unsettled, unsettled{at, wrapper})
	default:
		b.settleReading(at, wrapper)
	}
}

// settleLater ends a struct whose unsettled readings start at an index.
func (b *builder) settleLater(parent int32, first int) {
	b.keepLater(parent)
	waiting := slices.Clone(b.unsettled[first:])
	b.unsettled = b.unsettled[:first]
	for _, u := range waiting {
		b.settleReading(u.at, u.wrapper)
	}
}

func (b *builder) settleReading(at int32, wrapper jsontree.Value) {
	values := map[string]string{}
	maps.Copy(values, b.given)
	for name, value := range wrapper.Get(givenKey).Members() {
		values[name] = value.Text()
	}
	if !onlyReading(wrapper) {
		b.checkReading(at, wrapper.Get(ReadingKey), values)
		return
	}
	o := b.nodes[at].op
	given, err := givenTo(o.inside.Reading, values)
	b.refuseIf(at, err)
	content := b.encodeReading(at, wrapper, given)
	b.offset = wrapper.Offset()
	b.checkSize(at, len(content))
	b.data = append(b.data, content...)
	b.hold(at, spanOf(len(b.data)-len(content), len(b.data)))
	b.settleRun(at, o, content)
	b.reencoded = append(b.reencoded, at)
}

func (b *builder) refuseIf(at int32, err error) {
	if err != nil {
		b.refuse(at, err.Error())
	}
}

func (b *builder) checkReading(at int32, reading jsontree.Value, given map[string]string) {
	nodes := len(b.nodes)
	r := b.open(at, given)
	problem := cmp.Or(r.Problem, "it is not what the bytes hold")
	agrees := false
	if r.Problem == "" {
		held, err := jsontree.Parse(string(r.appendExplained(nil)))
		agrees = err == nil && jsontree.EqualAs(held, reading, withoutUncheckedName)
	}
	b.nodes = b.nodes[:nodes]
	clear(b.opened)
	clear(b.level)
	if !agrees {
		b.offset = reading.Offset()
		b.refuse(at, "cannot use "+ReadingKey+": "+problem+`; leave out "value" to encode the reading, or "`+ReadingKey+`" to keep the bytes`)
	}
}

// withoutUncheckedName takes the name off an ID that has none here. It may be one that
// a server sent, as with the biomes of a chunk in a trace.
func withoutUncheckedName(held, given jsontree.Value) jsontree.Value {
	if held.Kind() != jsontree.Object && given.Len() == 2 && given.Get(nameKey).Kind() == jsontree.String {
		return given.Get("value")
	}
	return given
}

func (b *builder) encodeReading(at int32, wrapper jsontree.Value, given []Given) []byte {
	in, reading := b.nodes[at].op.inside, wrapper.Get(ReadingKey)
	if in.Packing != nil {
		return b.encodePacked(at, reading, given)
	}
	if in.Channel != nil {
		scopes, err := b.channelOf(at, given)
		b.refuseIf(at, err)
		if scopes != nil {
			return b.encodeChannel(at, wrapper, scopes)
		}
	}
	content := b.encodeGuessing(at, reading, given)
	if !in.Zlib {
		return content
	}
	deflated, err := b.codec.compressor.Deflate(Zlib, content)
	b.refuseIf(at, err)
	return deflated
}

// encodeGuessing takes the first choice of the unknown Bools with which the JSON
// is a value. If there is none, it fails as the first does.
func (b *builder) encodeGuessing(at int32, reading jsontree.Value, given []Given) (content []byte) {
	choices := slices.Collect(guesses(given))
	for i := 0; len(choices) > 1 && i < len(choices); i++ {
		before, depth, base, nodes := *b, b.depth, b.base, len(b.nodes)
		if attempt(func() { content = b.encodeContent(at, reading, choices[i]) }) == nil {
			return content
		}
		*b = before
		b.depth, b.base, b.nodes = depth, base, b.nodes[:nodes]
	}
	return b.encodeContent(at, reading, choices[0])
}

// encodeContent builds a content after all other nodes, and drops it once it is bytes.
func (b *builder) encodeContent(at int32, reading jsontree.Value, given []Given) []byte {
	b.descend(at)
	tail, guesses, reencoded, root := b.tail, b.guesses, b.reencoded, int32(len(b.nodes))
	b.tail, b.guesses = noTail, nil
	outer := b.enterReading(at, given)
	for i := b.base; i < len(b.slots); i++ {
		if b.slots[i].node == unsaidNode {
			b.slots[i] = operand{node: unknownNode}
		}
	}
	b.value(b.nodes[at].op.inside.content, reading)
	b.settleTail()
	b.checkGuesses()
	content := b.encode(nil, root, int32(len(b.nodes)))
	b.tail, b.guesses, b.reencoded, b.nodes, b.base = tail, guesses, reencoded, b.nodes[:root], outer
	b.depth--
	return content
}

var noTail tail

func (b *builder) encodeChannel(at int32, wrapper jsontree.Value, scopes []Scope) []byte {
	if b.around >= maxReadingDepth {
		b.refuse(at, tooDeep)
	}
	m, version, inside := b.inner(b.around), wrapper.Get(versionKey), wrapper.Get(ReadingKey)
	var first error
	for _, scope := range scopes {
		if version.Kind() != jsontree.Missing && version.Text() != scope.Version.Key() {
			continue
		}
		err := m.build(scope, inside, b.filler, func(b *builder) { b.value(m.root(scope), inside) })
		if err == nil {
			return m.Bytes()
		}
		first = cmp.Or(first, err)
	}
	b.refuseIf(at, first)
	b.refuse(at, "the channel has no version "+describe(version))
	return nil
}
