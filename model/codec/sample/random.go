package sample

import (
	"encoding/hex"
	"iter"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Random makes valid packets from a seed, and steers towards the parts of their
// layouts that it has not reached before, in any packet.
type Random struct {
	codec   *codec.Codec
	rand    *rand.Rand
	reached map[goal]bool
	hints   *hints
	// For the packet in hand:
	survey *survey
	values int
}

// NewRandom returns a generator whose packets depend only on the seed and on
// the calls made.
func NewRandom(c *codec.Codec, seed uint64) *Random {
	return &Random{codec: c, rand: rand.New(rand.NewPCG(seed, 0)), reached: map[goal]bool{}, hints: newHints()}
}

const (
	// attempts covers the values that cannot be known to be wrong beforehand,
	// such as an element that starts with the byte that ends its list.
	attempts = 200
	// costlyAttempts is how many of those may run out of room, which takes long.
	costlyAttempts = 3
	// patience is how many packets in a row may reach nothing new.
	patience = 1000
	// Beyond these, a packet is finished with the simplest values.
	randomDepth  = 24
	randomValues = 300
)

// Next returns a new message.
func (r *Random) Next(p *model.Packet) (*codec.Message, error) {
	r.hints.learn(p.Def)
	return r.next(p, r.look(p))
}

func (r *Random) next(p *model.Packet, s *survey) (m *codec.Message, err error) {
	m, r.survey = r.codec.NewMessage(), s
	for tried, costly := 0, 0; tried < attempts && costly < costlyAttempts; tried++ {
		r.values = 0
		err = m.Fill(p, "{}", filler{r})
		if err == nil {
			r.record(m.Fields())
			break
		}
		if strings.HasSuffix(err.Error(), codec.TooMuchToFill) {
			costly++
		}
	}
	return m, err
}

// Cover yields at least one message, and more until [Random.Missing] is empty or
// what remains seems out of reach. It ends at the first error.
func (r *Random) Cover(p *model.Packet) iter.Seq2[*codec.Message, error] {
	return func(yield func(*codec.Message, error) bool) {
		r.hints.learn(p.Def)
		s := r.look(p)
		for idle := 0; idle < patience; idle++ {
			before := len(r.reached)
			if m, err := r.next(p, s); !yield(m, err) || err != nil {
				return
			}
			if len(r.reached) > before {
				s, idle = r.look(p), 0
			}
			if len(s.missing) == 0 {
				return
			}
		}
	}
}

// Missing names what no message has had yet: fields, members, conditions that
// were never false, optionals that were never present or never absent, and
// lists that were always empty. It does not look into nested packets.
func (r *Random) Missing(p *model.Packet) []string {
	var names []string
	for _, m := range r.look(p).missing {
		names = append(names, m.String())
	}
	return names
}

// filler keeps the methods of [codec.Filler] out of those of Random.
type filler struct{ *Random }

func (f filler) oneIn(n int) bool { return f.rand.IntN(n) == 0 }

func pick[T any](f filler, among []T) T { return among[f.rand.IntN(len(among))] }

func (f filler) spent(g codec.Gap) bool { return g.Depth > randomDepth || f.values > randomValues }

func (f filler) Length(g codec.Gap) int64 {
	if g.Kind == codec.KindList {
		f.values++ // lists of lists may hold nothing else
	}
	switch hint := f.hints.of[g.Field]; {
	case f.spent(g):
		return g.Min
	case g.Kind == codec.KindInt && hint != nil && len(hint.numbers) > 0 && f.oneIn(2):
		return min(pick(f, hint.numbers), 1000)
	case g.Kind == codec.KindOptional && !f.survey.leads[g.Type]:
		return f.rand.Int64N(2)
	case g.Kind == codec.KindBytes && f.oneIn(8):
		return 130 // its length takes two bytes
	case f.survey.leads[g.Type] && !f.oneIn(8):
		return 1 + f.rand.Int64N(3)
	}
	return f.rand.Int64N(4)
}

func (f filler) Value(g codec.Gap) string {
	f.values++
	hint := f.hints.of[g.Field]
	if hint != nil && len(hint.texts) > 0 && (hint.tagOf != nil || f.oneIn(2)) && g.Kind == codec.KindString {
		return strconv.Quote(pick(f, hint.texts))
	}
	switch g.Kind {
	case codec.KindInt:
		return strconv.FormatInt(f.integer(g, hint), 10)
	case codec.KindFloat:
		return f.float()
	case codec.KindBool:
		return strconv.FormatBool(f.oneIn(2))
	case codec.KindUUID:
		return f.hex(16)
	case codec.KindString:
		return strconv.Quote(f.text(g))
	case codec.KindBytes:
		return f.hex(g.Min)
	case codec.KindNBT:
		return strconv.Quote(f.compound(0))
	case codec.KindVector:
		return `{"x":` + f.fraction() + `,"y":` + f.fraction() + `,"z":` + f.fraction() + "}"
	case codec.KindFlags:
		return f.flags(g, hint)
	case codec.KindEnum:
		if len(g.Type.Def.Members) > 0 && !f.spent(g) {
			return strconv.Quote(f.member(g.Type.Def, hint).Name)
		}
	case codec.KindPacket:
		packets := codec.Scope{Version: g.Version, State: g.Type.State, To: g.Type.To}.Packets()
		if len(packets) > 0 && !f.spent(g) {
			p := pick(f, packets)
			f.hints.learn(p.Def)
			return `{"id":` + strconv.Itoa(p.ID) + "}"
		}
	case codec.KindNone, codec.KindBits, codec.KindStruct, codec.KindList, codec.KindOptional, codec.KindSized:
	}
	return codec.Defaults{}.Value(g)
}

func (f filler) integer(g codec.Gap, hint *hint) int64 {
	var n int64
	switch {
	case hint != nil && hint.tagOf != nil && len(hint.tagOf.Members) > 0:
		member := f.member(hint.tagOf, hint)
		n = member.Value
		if member.CatchAll {
			n = f.rand.Int64N(128)
		}
	case hint != nil && len(hint.numbers) > 0 && !f.oneIn(4):
		n = pick(f, hint.numbers)
		if f.oneIn(2) && hint.masked {
			n |= pick(f, hint.numbers)
		}
	case f.oneIn(8):
		n = pick(f, []int64{g.Min, g.Max, -1, 0})
	case f.oneIn(2):
		n = f.rand.Int64N(128)
	default:
		n = int64(f.rand.Uint64()) >> f.rand.IntN(64)
	}
	if n < g.Min || n > g.Max {
		n = g.Min + int64(uint64(n)%(uint64(g.Max-g.Min)+1))
	}
	return n
}

func (f filler) member(def *model.Def, hint *hint) *model.Member {
	var fresh, leading, tested []*model.Member
	for _, m := range def.Members {
		switch {
		case !f.reached[goal{member: m}]:
			fresh = append(fresh, m)
		case f.survey.leads[m]:
			leading = append(leading, m)
		}
		if hint.tests(m) {
			tested = append(tested, m)
		}
	}
	for _, among := range [][]*model.Member{fresh, leading, tested} {
		if len(among) > 0 && !f.oneIn(6) {
			return pick(f, among)
		}
	}
	return pick(f, def.Members)
}

func (f filler) flags(g codec.Gap, hint *hint) string {
	var set []string
	for _, m := range g.Type.Def.Members {
		if f.oneIn(2) {
			set = append(set, strconv.Quote(m.Name))
		}
	}
	if hint != nil && len(hint.numbers) > 0 && g.Type.TagType().Underlying().Kind != model.KindBitSet && f.oneIn(4) {
		return strconv.FormatInt(f.integer(g, hint), 10)
	}
	return "[" + strings.Join(set, ",") + "]"
}

func (f filler) fraction() string {
	return strconv.FormatFloat(float64(f.rand.IntN(2001)-1000)/64, 'g', -1, 64)
}

func (f filler) float() string {
	if f.oneIn(2) {
		return f.fraction()
	}
	return strconv.FormatFloat(math.Ldexp(f.rand.Float64()-0.5, f.rand.IntN(120)-60), 'g', -1, 64)
}

func (f filler) hex(size int64) string {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(f.rand.Uint32())
	}
	return `"` + hex.EncodeToString(data) + `"`
}

func (f filler) word() string {
	return pick(f, []string{"stone", "oak_log", "a", "zombie", "x1", "long_name_of_a_thing"})
}

func (f filler) text(g codec.Gap) string {
	text := pick(f, []string{"", f.word(), f.word(), "é\"氷\\😀", strings.Repeat("word ", 30)})
	if g.Alias.Name() == "Identifier" {
		text = "minecraft:" + f.word()
	}
	if g.Type.Encoding == model.Latin1 {
		text = strings.Map(func(r rune) rune { return min(r, unicode.MaxLatin1) }, text)
	}
	if int64(len(text)) > g.Max {
		text = strings.ToValidUTF8(text[:g.Max], "")
	}
	return text
}

// compound makes SNBT. Its strings are the same in UTF-8 and modified UTF-8,
// so that other implementations agree on them.
func (f filler) compound(depth int) string {
	entries := make([]string, f.rand.IntN(4))
	for i := range entries {
		tag := pick(f, []string{
			"-1b", "300s", "70000", "9007199254740993L", "0.6f", "-0.04d", `"é氷"`, `"` + f.word() + `"`,
			"[B;1b,-2b]", "[I;3,-4]", "[L;5L]", "[]", "[int;]", "[1s,2s]", "[[1b],[]]", "{}",
		})
		if depth < 2 && f.oneIn(4) {
			tag = pick(f, []string{f.compound(depth + 1), "[" + f.compound(depth+1) + "]"})
		}
		entries[i] = f.word() + strconv.Itoa(i) + ":" + tag
	}
	return "{" + strings.Join(entries, ",") + "}"
}
