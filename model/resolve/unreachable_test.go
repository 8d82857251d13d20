package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/codec"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

func TestConditionThatNeverHoldsIsToleratedAndMended(t *testing.T) {
	const text = "A(1, 0) -> Client:\n  f: SInt8\n  @ f == 0xFF:\n    t: UInt8\n"
	p, mistakes := resolve.Protocol(loneFile(text))
	if p == nil || len(mistakes) != 1 || p.Packets[0].Latest().Items[1].Branch == nil {
		t.Fatalf("want the whole protocol and one mistake, got %v", mistakes)
	}
	if got := mistakes[0].Fix.Apply(text); got != strings.Replace(text, "0xFF", "-1", 1) {
		t.Errorf("the fix gives %s", got)
	}
}

func randomCondition(random *rand.Rand, fields []string, depth int) string {
	pick := func(among ...string) string { return among[random.IntN(len(among))] }
	if depth > 0 {
		left, right := randomCondition(random, fields, depth-1), randomCondition(random, fields, random.IntN(depth))
		return pick("", "", "not ") + "(" + left + pick(" and ", " and ", " or ") + right + ")"
	}
	number := func() string {
		return pick("0", "1", "2", "3", "4", "7", "-1", "-4", "-5", "0xFF", "0xFFFFFFFFFFFFFFFF")
	}
	subject := pick(fields...) + pick("", "", " & "+number())
	return subject + pick("", " in {"+number()+", "+number()+"}", pick(" == ", " != ", " < ", " <= ", " > ", " >= ")+number())
}

// The fields are so small that the codec can be given every packet.
func TestUnreachableLinesAreThoseThatTheCodecNeverReads(t *testing.T) {
	const layout = `A(1, 0) -> Client:
  n: Numbers
  @ %s:
    on: Bool
  @ %s:
    x5: Bytes[0]
    @ %s:
      x7: Bytes[0]
    @ else:
      x9: Bytes[0]
Numbers -> Bits[UInt8]:
  s: SInt[3]
  u: UInt[3]
  spare: UInt[2]
`
	refused := 0
	for seed := range uint64(300) {
		random, fields := rand.New(rand.NewPCG(seed, 3)), []string{"n.s", "n.u", "on"}
		text := fmt.Sprintf(layout, randomCondition(random, fields[:2], 0), randomCondition(random, fields, 1), randomCondition(random, fields, random.IntN(2)))
		p, mistakes := resolve.Protocol(loneFile(text))
		if p == nil { // on is plainly not on the wire there
			continue
		}
		var decoded strings.Builder
		message := codec.New(nil).NewMessage()
		for n := range byte(64) {
			for _, packet := range [][]byte{{0, n << 2}, {0, n << 2, 0}, {0, n << 2, 1}} {
				if message.Decode(codec.ScopeOf(p.Packets[0].Latest()), packet) == nil {
					decoded.Write(message.AppendJSON(nil))
				}
			}
		}
		read := func(field string) bool { return strings.Contains(decoded.String(), `"`+field+`"`) }
		for line, want := range map[int]bool{3: !read("on"), 5: !read("x5"), 7: read("x5") && !read("x7"), 9: read("x5") && !read("x9")} {
			if got := slices.ContainsFunc(mistakes, func(m source.Diagnostic) bool { return m.Line == line }); got != want {
				t.Errorf("line %d: refused is %v, want %v, in\n%s", line, got, want, text)
			}
		}
		refused += len(mistakes)
	}
	if refused < 100 {
		t.Errorf("only %d lines were refused", refused)
	}
}

// Pairs of words that are tested far apart make the largest diagrams.
func TestPuzzleOfConditionsIsLetThrough(t *testing.T) {
	text := "A(1, 0) -> Client:\n" + numbered(120, " f%[2]d: VInt\n") + " @ " + numbered(120, "f%[2]d or ") + "f1:\n  a: Bool\n @ "
	for i := 1; i <= 60; i++ {
		text += fmt.Sprintf("f%d & 1 and f%d & 1 or ", i, i+60)
	}
	if mistakes := resolveText(text + "f1:\n  b: Bool\n"); len(mistakes) > 0 {
		t.Error(mistakes)
	}
}
