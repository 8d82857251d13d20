// Package logic decides whether claims about 64-bit words can hold together.
//
// Conditions mix masks, ranges and sets, and ranges alone cannot tell that
// "a & 1 and a in {2, 4}" is impossible. So a claim is kept as a binary decision
// diagram: a graph that tests one bit after another, always in the same order,
// and ends in true or false. Equal graphs are stored once. A claim that cannot
// hold is therefore the very node [False], and no search is needed.
//
// Some claims have no small diagram, so a [Table] has a limit.
package logic

import "math"

// Claim is a statement about words. It belongs to the table that made it.
type Claim int32

// The claims that hold never and always.
const (
	False Claim = iota
	True
)

// Word is an unknown value. Diagrams are small when words that constrain each
// other have near numbers.
type Word int32

// The limits of a table.
const (
	maxEntries = 1 << 18 // for memory
	maxSteps   = 1 << 22 // for time
)

// Table holds claims, and remembers every combination of them.
type Table struct {
	nodes   []node
	claims  map[node]Claim
	choices map[[3]Claim]Claim
	steps   int
}

// node tests a bit, numbered through all words from the top bit of the first.
type node struct {
	bit        int32
	clear, set Claim
}

// NewTable returns a table with only False and True.
func NewTable() *Table {
	end := node{bit: math.MaxInt32}
	return &Table{nodes: []node{False: end, True: end}, claims: map[node]Claim{}, choices: map[[3]Claim]Claim{}}
}

// Overflowed reports whether the table has reached its limit. Claims made since
// then mean nothing.
func (t *Table) Overflowed() bool { return t.steps > maxSteps || t.entries() > maxEntries }

// HalfFull reports whether a new job had better start with a new table.
func (t *Table) HalfFull() bool { return t.steps > maxSteps/2 || t.entries() > maxEntries/2 }

func (t *Table) entries() int { return len(t.nodes) + len(t.choices) }

// And is the claim that both hold.
func (t *Table) And(a, b Claim) Claim { return t.choose(a, b, False) }

// Or is the claim that either holds.
func (t *Table) Or(a, b Claim) Claim { return t.choose(a, True, b) }

// Not is the opposite claim.
func (t *Table) Not(a Claim) Claim { return t.choose(a, False, True) }

// Equal is the claim that w & mask is n.
func (t *Table) Equal(w Word, mask, n uint64) Claim {
	if n&^mask != 0 {
		return False
	}
	rest := True // about the bits below the current one
	for i := range 64 {
		switch {
		case mask>>i&1 == 0:
		case n>>i&1 == 0:
			rest = t.test(w.bit(i), rest, False)
		default:
			rest = t.test(w.bit(i), False, rest)
		}
	}
	return rest
}

// Below is the claim that w & mask is less than n.
func (t *Table) Below(w Word, mask, n uint64, signed bool) Claim {
	rest := False // about the bits below the current one
	for i := range 64 {
		ifClear, ifSet := rest, False
		if n>>i&1 == 1 {
			ifClear, ifSet = True, rest
		}
		if signed && i == 63 { // here a set bit makes a number smaller
			ifClear, ifSet = rest, True
			if n>>i == 1 {
				ifClear, ifSet = False, rest
			}
		}
		rest = ifClear
		if mask>>i&1 == 1 {
			rest = t.test(w.bit(i), ifClear, ifSet)
		}
	}
	return rest
}

func (w Word) bit(i int) int32 { return int32(w)*64 + int32(63-i) }

// test returns the one node that tests a bit and goes on in these two ways.
func (t *Table) test(bit int32, ifClear, ifSet Claim) Claim {
	if ifClear == ifSet || t.Overflowed() {
		return ifClear
	}
	t.steps++
	n := node{bit, ifClear, ifSet}
	claim, known := t.claims[n]
	if !known {
		claim = Claim(len(t.nodes))
		t.claims[n], t.nodes = claim, append(t.nodes, n)
	}
	return claim
}

// choose is the claim "if a then b, else c". It splits on the first bit that any of them tests.
func (t *Table) choose(a, b, c Claim) Claim {
	switch {
	case a == True || b == c || t.Overflowed():
		return b
	case a == False:
		return c
	case b == True && c == False:
		return a
	}
	t.steps++
	key := [3]Claim{a, b, c}
	if claim, known := t.choices[key]; known {
		return claim
	}
	bit := min(t.nodes[a].bit, t.nodes[b].bit, t.nodes[c].bit)
	aClear, aSet := t.split(a, bit)
	bClear, bSet := t.split(b, bit)
	cClear, cSet := t.split(c, bit)
	claim := t.test(bit, t.choose(aClear, bClear, cClear), t.choose(aSet, bSet, cSet))
	t.choices[key] = claim
	return claim
}

func (t *Table) split(claim Claim, bit int32) (ifClear, ifSet Claim) {
	if n := t.nodes[claim]; n.bit == bit {
		return n.clear, n.set
	}
	return claim, claim
}
