// Package sample makes up packets: readable ones for the documentation, and
// random ones for tests.
//
// Values cannot be chosen one by one, as a count or a condition ties a field to
// earlier ones. So both kinds are a [codec.Filler]: the codec walks the layout,
// asks for each value that it needs, and keeps the whole consistent.
package sample

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Example returns the packet's own example or, without one, small and plausible
// values that are the same on every call.
func Example(c *codec.Codec, p *model.Packet) (*codec.Message, error) { return NewExamples(c).Of(p) }

// Examples makes one example after another, in the same memory.
type Examples struct {
	codec   *codec.Codec
	message *codec.Message
}

// NewExamples returns a maker of examples, which is not safe for concurrent use.
func NewExamples(c *codec.Codec) *Examples { return &Examples{c, c.NewMessage()} }

// Of is [Example], whose result is valid until the next call.
func (e *Examples) Of(p *model.Packet) (*codec.Message, error) {
	m := e.message
	if p.Example.Value != "" {
		_, err := SetDeclared(m, p)
		return m, err
	}
	for _, filler := range []codec.Filler{&plausible{}, codec.Defaults{}} {
		if m.Fill(p, "{}", filler) == nil {
			return m, nil
		}
	}
	return NewRandom(e.codec, 1).Next(p)
}

// plausible picks values by the names of their fields.
type plausible struct {
	values int
}

// An example shows what its outer lists and optionals hold, and leaves out the
// rest once it is this deep or this long.
const (
	exampleDepth  = 5
	exampleValues = 24
)

func (p *plausible) Length(g codec.Gap) int64 {
	switch words := wordsOf(g.Field); {
	case g.Depth > exampleDepth || p.values > exampleValues:
		return g.Min
	case g.Kind == codec.KindOptional && isLongBytes(g.Type.Elem.Underlying()), slices.Contains(words, "removed") && g.Depth > 1:
		return 0
	case g.Kind == codec.KindBytes:
		return 4
	case g.Kind == codec.KindList && g.Type.Elem.Underlying().IsScalar(),
		g.Kind == codec.KindInt && (g.Depth <= 1 || slices.Contains(words, "plus")):
		return 2
	}
	return 1
}

// isLongBytes reports whether a type is the like of a signature, which would
// outweigh the rest of an example.
func isLongBytes(t *model.Type) bool { return t.Kind == model.KindBytes && t.Count.N > 32 }

func (p *plausible) Value(g codec.Gap) string {
	p.values++
	if g.Depth > 2*exampleDepth {
		return codec.Defaults{}.Value(g)
	}
	words := wordsOf(g.Field)
	if g.Default != "" && g.Field.Type == g.Alias {
		return g.Default
	}
	switch g.Kind {
	case codec.KindInt:
		n := lookUp(integers, words, 1)
		if g.Type.Name() == "Angle" {
			n = lookUp(angles, words, 0)
		} else if isMotion(g, words) {
			n = lookUp(steps, words, 0)
		}
		n += int64(g.Index)
		if n < g.Min || n > g.Max {
			n = max(g.Min, min(1, g.Max))
		}
		return strconv.FormatInt(n, 10)
	case codec.KindFloat:
		if isMotion(g, words) {
			return lookUp(fractions, words, "0.5")
		}
		return lookUp(floats, words, "1")
	case codec.KindBool:
		return strconv.FormatBool(g.Depth <= exampleDepth-2 && p.values <= exampleValues)
	case codec.KindUUID:
		return `"123e4567-e89b-42d3-a456-42661417400` + strconv.Itoa(g.Index%10) + `"`
	case codec.KindString:
		text := exampleText(g, words)
		return strconv.Quote(text[:min(int64(len(text)), g.Max)])
	case codec.KindBytes:
		return `"` + strings.Repeat("01020304", int(g.Min/4+1))[:2*g.Min] + `"`
	case codec.KindNBT:
		if isFormatted(g) {
			return `"{text:\"Hello\"}"`
		}
	case codec.KindVector:
		return `{"x":0,"y":1,"z":0}`
	case codec.KindEnum:
		if members := g.Type.Def.Members; len(members) > 1 && slices.Contains(blankMembers, members[0].Name) && g.Depth <= exampleDepth {
			return strconv.Quote(members[1].Name)
		}
	case codec.KindFlags:
		if members := g.Type.Def.Members; len(members) > 0 {
			return "[" + strconv.Quote(members[0].Name) + "]"
		}
	case codec.KindPacket, codec.KindNone, codec.KindBits, codec.KindStruct, codec.KindList, codec.KindOptional, codec.KindSized:
	}
	return codec.Defaults{}.Value(g)
}

func exampleText(g codec.Gap, words []string) string {
	switch {
	case isFormatted(g):
		return `{"text":"Hello"}`
	case g.Alias.Name() == "Identifier":
		return "minecraft:" + lookUp(identifiers, append(wordsOf(g.Parent), words...), "example")
	}
	return lookUp(texts, words, "example")
}

// isFormatted reports whether the gap is the game's formatted text.
func isFormatted(g codec.Gap) bool {
	name := g.Alias.Name()
	return strings.HasSuffix(name, "Text") || name == "Chat"
}

// isMotion reports whether the gap is a small vector rather than a place.
func isMotion(g codec.Gap, words []string) bool {
	return lookUp(motions, words, false) || lookUp(motions, wordsOf(g.Parent), false)
}

func wordsOf(field *model.Field) []string {
	if field == nil {
		return nil
	}
	return strings.Split(model.Slug(field.Name), "-")
}

// lookUp tries the last word of a name first, as that is its noun.
func lookUp[T any](table map[string]T, words []string, otherwise T) T {
	for _, word := range slices.Backward(words) {
		if found, ok := table[word]; ok {
			return found
		}
		if found, ok := table[strings.TrimSuffix(word, "s")]; ok {
			return found
		}
	}
	return otherwise
}

var (
	blankMembers = []string{"Empty", "None", "Nothing", "Unset"}

	motions = map[string]bool{"velocity": true, "delta": true, "offset": true, "cursor": true, "motion": true, "knockback": true}
	angles  = map[string]int64{"yaw": 64}
	steps   = map[string]int64{"x": 4, "y": 0, "z": 8}

	integers = map[string]int64{
		"x": 12, "y": 64, "z": -30, "entity": 42, "eid": 42, "port": 25565, "slot": 3, "tick": 20, "duration": 200,
		"level": 3, "distance": 10, "threshold": 256, "food": 20, "latency": 35, "ping": 35, "time": 6000,
		"timestamp": 1700000000000, "seed": 12345, "salt": 12345, "color": 0x3366CC, "player": 42, "target": 42, "vehicle": 43, "sequence": 7,
	}
	fractions = map[string]string{"x": "0.25", "y": "0", "z": "0.5"}
	floats    = map[string]string{
		"x": "12.5", "y": "64", "z": "-30.5", "yaw": "90", "health": "20", "saturation": "5", "progress": "0.5",
		"speed": "0.1", "radius": "4", "range": "16", "diameter": "1000", "rate": "20",
	}
	identifiers = map[string]string{
		"dimension": "overworld", "world": "overworld", "channel": "brand", "sound": "entity.pig.ambient",
		"block": "stone", "item": "stone", "registry": "block", "tag": "logs", "recipe": "stick", "feature": "vanilla",
	}
	texts = map[string]string{
		"username": "Steve", "player": "Steve", "address": "localhost", "host": "localhost", "locale": "en_us",
		"url": "https://example.com/", "message": "Hello", "text": "Hello", "line": "Hello", "page": "Hello",
		"command": "time set day", "json": "{}", "block": "minecraft:ice", "namespace": "minecraft", "version": "1.0",
	}
)
