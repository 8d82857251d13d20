package resolve

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

// maxPacked is the most values in one Packed. They may take no bytes at all, so
// the size of a packet does not bound them.
const maxPacked = 1 << 16

// Packed = "Packed[" Shape "," Arithmetic "," Type ["," "spanning"] ["," Path] "]"
//
// On the wire it is bytes, as many as the values need.
func (b *typeBuilder) packedValues(args []*syntax.Expr) {
	p := &model.Packing{Shape: b.shape(args[0]), Bits: b.arithmetic(args[1]).Expr}
	b.note(model.Argument{Expr: p.Bits})
	if p.Bits.Op == model.OpInt {
		b.constant(args[1], 0, model.MaxPackedBits)
	}
	word := b.noteType(b.integerType(args[2]))
	p.Word = word.Underlying().Number
	if word != invalidType && (p.Word.Varint || p.Word.Bits == 0) {
		b.errorf(b.at(args[2]), "%v cannot be a word", word).suggest("use an integer of a fixed size, such as UInt64")
	}
	rest := args[3:]
	if len(rest) > 0 && rest[0].Is("spanning") {
		p.Spanning, rest = true, rest[1:]
		b.note(model.Argument{Text: "spanning"})
	}
	if p.Bits.Op == model.OpInt && p.Bits.Int > int64(p.Word.Bits) && !p.Spanning && p.Word.Bits > 0 {
		b.errorf(b.at(args[1]), "%d bits do not fit in a %v", p.Bits.Int, word).suggest("use a wider word, or add spanning")
	}
	if len(rest) > 1 {
		b.errorf(b.at(rest[0]), "expected spanning, found %v", rest[0])
	} else if len(rest) == 1 {
		p.Palette = b.palette(rest[0])
	}
	if b.whole.Of != nil {
		p.Registry = b.whole.Of.Registry.Text
	}
	b.t.Kind, b.t.Count, b.t.Reading = model.KindBytes, packedSize(p), &model.Reading{Packing: p}
}

// Shape = Number ["*" Number ["*" Number]]
func (b *typeBuilder) shape(whole *syntax.Expr) []int64 {
	var sides []int64
	var spelt []string
	count := int64(1)
	for e := whole; e != nil; {
		factor, before := e, (*syntax.Expr)(nil)
		if e.Kind == syntax.Binary && e.Text == "*" && len(sides) < 2 {
			before, factor = e.Args[0], e.Args[1]
		}
		side := b.constant(factor, 1, maxPacked)
		sides, spelt = append([]int64{side}, sides...), append([]string{strconv.FormatInt(side, 10)}, spelt...)
		count, e = count*side, before
	}
	if count > maxPacked {
		b.errorf(b.at(whole), "%d values are more than the limit of %d", count, maxPacked)
	}
	b.note(model.Argument{Text: strings.Join(spelt, " * ")})
	return sides
}

func (b *typeBuilder) palette(e *syntax.Expr) *model.Expr {
	if !e.Is(e.Text) {
		b.errorf(b.at(e), "expected the name of a palette, found %v", e)
		return nil
	}
	path, t := b.path(e)
	if list := t.Underlying(); t != invalidType && (list.Kind != model.KindList || !isInteger(list.Elem)) {
		b.errorf(b.at(e), "%s cannot be a palette, because it is a %v", e.Text, t).suggest("use a list of integers")
	}
	palette := &model.Expr{Op: model.OpField, Path: path}
	b.note(model.Argument{Expr: palette})
	return palette
}

// packedSize counts the bytes that packed values need, in whole words.
func packedSize(p *model.Packing) *model.Count {
	number := func(n int) *model.Expr { return &model.Expr{Op: model.OpInt, Int: int64(n)} }
	apply := func(op model.Op, a, b *model.Expr) *model.Expr {
		if a.Op == model.OpInt && b.Op == model.OpInt {
			return &model.Expr{Op: model.OpInt, Int: op.Calculate(a.Int, b.Int)}
		}
		return &model.Expr{Op: op, Args: []*model.Expr{a, b}}
	}
	var words *model.Expr
	if p.Spanning {
		bits := apply(model.OpMultiply, number(p.Len()), p.Bits)
		words = apply(model.OpDivide, apply(model.OpAdd, bits, number(p.Word.Bits-1)), number(p.Word.Bits))
	} else {
		perWord := apply(model.OpDivide, number(p.Word.Bits), p.Bits)
		words = apply(model.OpDivide, apply(model.OpAdd, perWord, number(p.Len()-1)), perWord)
	}
	size := apply(model.OpMultiply, words, number(p.Word.Bits/8))
	if size.Op == model.OpInt {
		return &model.Count{Ending: model.Fixed, N: size.Int}
	}
	return &model.Count{Ending: model.Computed, Expr: size}
}

// Tally = "Tally[" Type "," Name "," ("only" | "except") {"," String} "]"
func (b *typeBuilder) tally(args []*syntax.Expr) {
	if !b.refine(b.integerType(args[0])) {
		return
	}
	b.note(model.Argument{Text: args[1].String()})
	t := &model.Tally{Except: b.word(args[2], "only", "except") == 1}
	for _, pattern := range args[3:] {
		if pattern.Kind != syntax.String {
			b.errorf(b.at(pattern), "expected the name of an entry, found %v", pattern).suggest(`write it in quotes: "air"`)
		}
		b.note(model.Argument{Text: pattern.String()})
		t.Patterns = append(t.Patterns, pattern.Text)
	}
	b.t.Tally = t
	if b.detached || b.owner.Form == model.Alias || !args[1].Is(args[1].Text) || !syntax.IsName(args[1].Text) {
		b.errorf(b.at(args[1]), "a tally needs the name of a field beside it")
		return
	}
	s, file, guards := b.scope, b.file, b.guards
	s.waiting = append(s.waiting, func() {
		s.file, s.guards = file, guards
		path, _ := s.path(args[1])
		t.Field = path[0]
	})
}
