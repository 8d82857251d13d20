// Package jsontree reads JSON into a tree that keeps the order of keys, the
// digits of numbers and the offset of every value. The codec needs all three,
// and encoding/json loses them.
package jsontree

import (
	"iter"
	"strconv"
)

// Kind is the type of a JSON value.
type Kind uint8

// The kinds of value. Missing is that of the zero [Value].
const (
	Missing Kind = iota
	Null
	Bool
	Number
	String
	Array
	Object
)

func (k Kind) String() string {
	return [...]string{"nothing", "null", "a boolean", "a number", "a string", "an array", "an object"}[k]
}

// token is a value, or an object's key. What it contains follows it.
type token struct {
	kind    Kind
	escaped bool // a string has a backslash
	dollars bool // an object has a key that starts with "$"
	small   bool // a number is an integer of at most nine digits
	start   int32
	end     int32
	next    int32 // the token after all that this one contains
	number  int32 // that integer, or how many items or members there are
}

// Value is a part of a parsed text.
type Value struct {
	parser *Parser
	at     int32
	kind   Kind // that of its token, which readers ask for again and again
}

func (p *Parser) valueAt(at int32) Value { return Value{p, at, p.tokens[at].kind} }

// token must not be called for a missing value.
func (v Value) token() *token { return &v.parser.tokens[v.at] }

// Kind returns the type of the value.
func (v Value) Kind() Kind { return v.kind }

// Offset returns where the value starts in the text, in bytes.
func (v Value) Offset() int {
	if v.kind == Missing {
		return 0
	}
	return int(v.token().start)
}

// Size counts the bytes of the value's text.
func (v Value) Size() int {
	if v.kind == Missing {
		return 0
	}
	return int(v.token().end - v.token().start)
}

// Len counts an array's items or an object's members.
func (v Value) Len() int {
	if v.kind != Array && v.kind != Object {
		return 0
	}
	return int(v.token().number)
}

// Text returns the content of a string, and any other value as it was written.
func (v Value) Text() string {
	if v.kind == Missing {
		return ""
	}
	switch t := v.token(); {
	case v.kind != String:
		return v.parser.text[t.start:t.end]
	case t.escaped:
		return unescape(v.parser.inQuotes(t))
	default:
		return v.parser.inQuotes(t)
	}
}

// SmallInt returns a number that is written as an integer of at most nine digits,
// which spares a reader most conversions of text.
func (v Value) SmallInt() (n int64, ok bool) {
	if v.kind != Number {
		return 0, false
	}
	t := v.token()
	return int64(t.number), t.small
}

// IsTrue reports whether the value is true.
func (v Value) IsTrue() bool { return v.kind == Bool && v.parser.text[v.token().start] == 't' }

func (p *Parser) inQuotes(t *token) string { return p.text[t.start+1 : t.end-1] }

// Items yields the items of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.kind != Array {
			return
		}
		for at, end := v.at+1, v.token().next; at < end; at = v.parser.tokens[at].next {
			if !yield(v.parser.valueAt(at)) {
				return
			}
		}
	}
}

// Members yields the keys and values of an object, in order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		if v.kind != Object {
			return
		}
		for at, end := v.at+1, v.token().next; at < end; at = v.parser.tokens[at+1].next {
			if !yield(v.parser.valueAt(at).Text(), v.parser.valueAt(at+1)) {
				return
			}
		}
	}
}

// HasDollarKey reports whether an object has a key that starts with "$". Those are
// rare, and a reader that has to expect them anywhere need not search each object.
func (v Value) HasDollarKey() bool { return v.kind == Object && v.token().dollars }

// Get returns an object's first member with a key, or the zero Value.
func (v Value) Get(key string) Value {
	if v.kind != Object {
		return Value{}
	}
	return v.parser.member(v.at, key)
}

func (p *Parser) member(object int32, key string) Value {
	for at, end := object+1, p.tokens[object].next; at < end; at = p.tokens[at+1].next {
		if t := &p.tokens[at]; (t.escaped || int(t.end-t.start) == len(key)+len(`""`)) && p.valueAt(at).Text() == key {
			return p.valueAt(at + 1)
		}
	}
	return Value{}
}

// Cursor goes through an object's members for a reader that knows which to
// expect. Programs keep the order of keys, so this spares most searches.
type Cursor struct {
	parser    *Parser
	next, end int32 // keys
}

// Cursor starts at an object's first member.
func (v Value) Cursor() Cursor {
	if v.kind != Object {
		return Cursor{}
	}
	return Cursor{v.parser, v.at + 1, v.token().next}
}

// Take returns the next member and moves past it, if its key is written just so.
// Otherwise it returns the zero Value.
func (c *Cursor) Take(key string) Value {
	if c.next == c.end {
		return Value{}
	}
	p, at := c.parser, c.next
	written, member := &p.tokens[at], &p.tokens[at+1]
	if written.escaped || p.inQuotes(written) != key {
		return Value{}
	}
	c.next = member.next
	return Value{p, at + 1, member.kind}
}

// Equal reports whether two values differ only in spelling and in the order
// of keys. Numbers are compared as float64.
func Equal(a, b Value) bool { return EqualAs(a, b, func(_, b Value) Value { return b }) }

// EqualAs is [Equal], but compares each part of a with what as makes of its counterpart in b.
func EqualAs(a, b Value, as func(a, b Value) Value) bool {
	b = as(a, b)
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	switch a.Kind() {
	case Number:
		x, errA := strconv.ParseFloat(a.Text(), 64)
		y, errB := strconv.ParseFloat(b.Text(), 64)
		return errA == nil && errB == nil && x == y
	case Array:
		other := b.at + 1
		for item := range a.Items() {
			if !EqualAs(item, b.parser.valueAt(other), as) {
				return false
			}
			other = b.parser.tokens[other].next
		}
		return true
	case Object:
		for key, member := range a.Members() {
			if !EqualAs(member, b.Get(key), as) {
				return false
			}
		}
		return true
	case Missing, Null, Bool, String:
	}
	return a.Text() == b.Text()
}
