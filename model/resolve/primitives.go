package resolve

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// These are the built-ins that spell out a number or a text by its parameters,
// and those that narrow one down.

// word reads an argument that is one of a few words, and returns its index.
func (b *typeBuilder) word(e *syntax.Expr, words ...string) int {
	b.note(model.Argument{Text: e.Text})
	index := slices.IndexFunc(words, e.Is)
	if index < 0 {
		b.errorf(b.at(e), "%s cannot take %v here", b.t.Builtin, e).suggest("use one of " + strings.Join(words, ", "))
	}
	return max(index, 0)
}

// Integer = "Integer[" Number "," ("unsigned" | "signed") ["," ("big" | "little" | "varint" | "zigzag")] "]"
func (b *typeBuilder) integer(args []*syntax.Expr) {
	n := model.Number{Bits: int(b.number(args[0], 8, 64)), Signed: b.word(args[1], "unsigned", "signed") == 1}
	if len(args) > 2 {
		b.word(args[2], "big", "little", "varint", "zigzag")
		n.LittleEndian, n.ZigZag = args[2].Is("little"), args[2].Is("zigzag")
		n.Varint = n.ZigZag || args[2].Is("varint")
	}
	switch {
	case n.ZigZag && args[1].Is("unsigned"):
		b.errorf(b.at(args[1]), "zigzag is a way to write a sign").suggest("write signed, or varint in place of zigzag")
	case !n.Varint && n.Bits%8 != 0:
		b.errorf(b.at(args[0]), "%d bits are not whole bytes", n.Bits).suggest("put UInt[bits] or SInt[bits] inside Bits")
	}
	b.t.Kind, b.t.Number = model.KindInteger, n
}

// Chars = "Chars[" [Count ","] Encoding ["," Number] "]"
func (b *typeBuilder) chars(args []*syntax.Expr) {
	counts := min(len(args)-1, 1)
	if len(args) == 2 && args[1].Kind == syntax.Number {
		counts = 0
	}
	b.t.Kind, b.t.Max = model.KindText, model.AnyLength
	b.countOrRest(args[:counts])
	b.t.Encoding = model.Encoding(b.word(args[counts], model.Encodings...))
	if len(args) > counts+1 {
		b.t.Max = b.number(args[counts+1], 0, math.MaxInt32)
	}
	if b.t.Encoding == model.UTF8 || b.t.Encoding == model.ModifiedUTF8 {
		if b.t.Count.End > 0x7F && b.t.Count.End < 0xF8 {
			b.errorf(b.at(args[0]), "%s can stand inside a character of UTF-8", model.Hex(int64(b.t.Count.End))).suggest("use Latin1, or Bytes")
		}
	}
}

// refine makes the type a narrower kind of another, with the same bytes. It
// reports whether that is known well enough to go on.
func (b *typeBuilder) refine(base *model.Type) bool {
	if base.Underlying().Kind == model.KindTypeParam {
		b.t = base
		return false
	}
	b.note(model.Argument{Type: base})
	name, written := b.t.Builtin, b.t.Written
	*b.t = *base.Underlying()
	b.t.Builtin, b.t.Written = name, written
	return true
}

func (b *typeBuilder) constrained(args []*syntax.Expr) {
	base := b.integerType(args[0])
	limit := b.constant(args[1], 0, math.MaxInt64)
	if !b.refine(base) {
		return
	}
	b.note(model.Argument{Text: strconv.FormatInt(limit, 10)})
	if !fits(limit, b.t.Number.Bits, b.t.Number.Signed) {
		b.errorf(b.at(args[1]), "%d does not fit in %v", limit, base)
	}
	b.t.Limited, b.t.Max = true, min(limit, base.Largest())
}

func (b *typeBuilder) length(args []*syntax.Expr) {
	if b.refine(b.integerType(args[0])) {
		b.t.MeasuresRest = true
	}
}

func (b *typeBuilder) separated(args []*syntax.Expr) {
	separator, text := args[0], b.inner(args[1])
	b.note(model.Argument{Text: separator.String()})
	switch {
	case !b.refine(text):
	case classOf(text) != stringClass || b.t.Kind != model.KindText:
		b.errorf(b.at(args[1]), "expected a text, found %v", text).suggest("use String, CString or Chars")
	case separator.Kind != syntax.String || separator.Text == "":
		b.errorf(b.at(separator), "expected a separator, found %v", separator).suggest(`write it in quotes: ","`)
	case b.t.Refuses(separator.Text) != "":
		b.errorf(b.at(separator), "%v cannot hold this separator: %s", text, b.t.Refuses(separator.Text))
	default:
		b.t.Separator = separator.Text
	}
}

func (b *typeBuilder) constantType(args []*syntax.Expr) {
	base, value := b.typ(args[0]), args[1]
	if !b.refine(base) {
		return
	}
	var constant *model.Expr
	switch {
	case b.t.Kind == model.KindBytes && !base.IsDerived():
		constant = b.constantBytes(value)
	case b.t.Def != nil || classOf(base) != numberClass && classOf(base) != stringClass:
		b.errorf(b.at(args[0]), "%v cannot be a constant", base).suggest("use an integer, a Bool, a text or bytes")
		return
	case value.Kind != syntax.Number && value.Kind != syntax.String && !value.Is("true") && !value.Is("false"):
		b.errorf(b.at(value), "expected a constant, found %v", value).suggest(`write a number, true, false or "text"`)
		return
	default:
		constant = b.argument(value, base)
	}
	if constant == invalidExpr {
		return
	}
	b.note(model.Argument{Text: constant.String()})
	b.t.Constant = constant
	if !holds(b.t, constant) {
		b.errorf(b.at(value), "%v does not fit in %v", value, base)
	}
}

func (b *typeBuilder) constantBytes(e *syntax.Expr) *model.Expr {
	data, err := hex.DecodeString(strings.ReplaceAll(e.Text, " ", ""))
	if err != nil || e.Kind != syntax.String {
		b.errorf(b.at(e), "expected bytes, found %v", e).suggest(`write two hex digits for each, in quotes: "fefd"`)
		return invalidExpr
	}
	return &model.Expr{Op: model.OpString, Text: hex.EncodeToString(data)}
}

// holds reports whether a constant is a value of a type.
func holds(t *model.Type, constant *model.Expr) bool {
	n := constant.Int
	switch {
	case t.Kind == model.KindBool:
		return n == 0 || n == 1
	case t.Kind == model.KindInteger && t.Limited:
		return 0 <= n && n <= t.Max
	case t.Kind == model.KindInteger && t.Number.Signed:
		return !constant.Huge && fits(n, t.Number.Bits, true)
	case t.Kind == model.KindInteger:
		return (n >= 0 || constant.Huge) && fits(n, t.Number.Bits, false)
	}
	fewest, most := t.Count.Range()
	if t.Kind == model.KindText {
		return t.Refuses(constant.Text) == "" && t.Encoding.Units(constant.Text) <= most
	}
	data, _ := hex.DecodeString(constant.Text) // constantBytes wrote it
	endsEarly := t.Count.Ending == model.Terminated && slices.Contains(data, t.Count.End)
	return fewest <= int64(len(data)) && int64(len(data)) <= most && !endsEarly
}
