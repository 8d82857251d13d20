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
	escaped bool
	start   int32
	end     int32
	next    int32 // the token after all that this one contains
	length  int32
}

// Value is a part of a parsed text.
type Value struct {
	parser *Parser
	at     int32
}

var noToken token

func (v Value) token() *token {
	if v.parser == nil {
		return &noToken
	}
	return &v.parser.tokens[v.at]
}

// Kind returns the type of the value.
func (v Value) Kind() Kind { return v.token().kind }

// Offset returns where the value starts in the text, in bytes.
func (v Value) Offset() int { return int(v.token().start) }

// Len counts an array's items or an object's members.
func (v Value) Len() int { return int(v.token().length) }

// Text returns the content of a string, and any other value as it was written.
func (v Value) Text() string {
	switch t := v.token(); {
	case t.kind == Missing:
		return ""
	case t.kind != String:
		return v.parser.text[t.start:t.end]
	case t.escaped:
		return unescape(v.parser.text[t.start+1 : t.end-1])
	default:
		return v.parser.text[t.start+1 : t.end-1]
	}
}

// Items yields the items of an array.
func (v Value) Items() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		t := v.token()
		for at := v.at + 1; t.kind == Array && at < t.next; at = v.parser.tokens[at].next {
			if !yield(Value{v.parser, at}) {
				return
			}
		}
	}
}

// Members yields the keys and values of an object, in order.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		t := v.token()
		for at := v.at + 1; t.kind == Object && at < t.next; at = v.parser.tokens[at+1].next {
			if !yield(Value{v.parser, at}.Text(), Value{v.parser, at + 1}) {
				return
			}
		}
	}
}

// Get returns an object's first member with a key, or the zero Value.
func (v Value) Get(key string) Value {
	if v.Kind() != Object {
		return Value{}
	}
	return v.parser.member(v.at, key)
}

func (p *Parser) member(object int32, key string) Value {
	for at, end := object+1, p.tokens[object].next; at < end; at = p.tokens[at+1].next {
		if t := &p.tokens[at]; (t.escaped || int(t.end-t.start) == len(key)+len(`""`)) && p.spells(at, key) {
			return Value{p, at + 1}
		}
	}
	return Value{}
}

// spells reports whether a string token stands for a text.
func (p *Parser) spells(at int32, text string) bool {
	t := &p.tokens[at]
	written := p.text[t.start+1 : t.end-1]
	if t.escaped {
		return unescape(written) == text
	}
	return written == text
}

// Cursor goes through an object's members for a reader that knows which to
// expect. Programs keep the order of keys, so this spares most searches.
type Cursor struct {
	object Value
	next   int32 // a key
}

// Cursor starts at an object's first member.
func (v Value) Cursor() Cursor { return Cursor{v, v.at + 1} }

// Take returns the next member and moves past it, if it has a key.
func (c *Cursor) Take(key string) (member Value, found bool) {
	p, object := c.object.parser, c.object.token()
	if object.kind != Object || c.next == object.next || !p.spells(c.next, key) {
		return Value{}, false
	}
	member = Value{p, c.next + 1}
	c.next = member.token().next
	return member, true
}

// Equal reports whether two values differ only in spelling and in the order
// of keys. Numbers are compared as float64.
func Equal(a, b Value) bool {
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	switch a.Kind() {
	case Number:
		x, errA := strconv.ParseFloat(a.Text(), 64)
		y, errB := strconv.ParseFloat(b.Text(), 64)
		return errA == nil && errB == nil && x == y
	case Array:
		other := Value{b.parser, b.at + 1}
		for item := range a.Items() {
			if !Equal(item, other) {
				return false
			}
			other.at = other.token().next
		}
		return true
	case Object:
		for key, member := range a.Members() {
			if !Equal(member, b.Get(key)) {
				return false
			}
		}
		return true
	case Missing, Null, Bool, String:
	}
	return a.Text() == b.Text()
}
