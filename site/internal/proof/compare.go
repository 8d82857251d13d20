package proof

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

const bothSides = "we have %s, and they have %s"

// A mismatch is one way in which the two readings of a sample disagree.
type mismatch struct {
	places []string // any of which, if listed, excuses it; the narrowest is last
	text   string
	at     int // in bits
	// risky is set where the peer has read another kind of value, and so may go astray.
	risky bool
}

// comparison holds our leaves against the peer's. Names and nesting differ
// between the two, but both must cut the bytes at the same bits, and read each
// piece in the same encoding to the same value.
type comparison struct {
	mismatches []mismatch
	// After derailed, the two sides no longer read the same bytes.
	derailed *mismatch
	renamed  []renaming
	tables   *nameTables
}

// nameTables remembers which of our enums have met which of the peer's tables.
type nameTables struct {
	byNumber map[int]nameTable
	met      map[tablePair]bool
}

type tablePair struct {
	ours   *model.Def
	theirs int
}

// A renaming is a leaf that the two sides call by different names.
type renaming struct {
	leaf         *leaf
	ours, theirs string
}

func compare(s *sample, r reading, tables *nameTables) *comparison {
	c := &comparison{tables: tables}
	ours := slices.DeleteFunc(slices.Clone(s.leaves), func(l *leaf) bool { return l.size == 0 })
	theirs := slices.DeleteFunc(r.Leaves, func(l peerLeaf) bool { return l.Size == 0 })
	for len(ours) > 0 {
		n, m := commonRun(ours, theirs)
		if n == 0 || !c.compareRun(ours[:n], theirs[:m]) {
			found := "nothing more"
			if len(theirs) > 0 {
				found = theirs[0].String()
			} else if r.Error != "" {
				found = "an error: " + r.Error
			}
			c.derail(ours[0].places, ours[0].at, bothSides, ours[0], found)
			break
		}
		ours, theirs = ours[n:], theirs[m:]
	}
	if c.derailed == nil && (r.Error != "" || r.Size != len(s.body)) {
		last := s.visits[len(s.visits)-1].places
		c.derail(last, 8*len(s.body), "our packet ends here, and they read on: %v %s", theirs[:min(1, len(theirs))], r.Error)
	}
	c.findSwaps()
	return c
}

func (c *comparison) differ(places []string, at int, format string, args ...any) {
	c.mismatches = append(c.mismatches, mismatch{places: places, at: at, text: fmt.Sprintf(format, args...)})
}

func (c *comparison) derail(places []string, at int, format string, args ...any) {
	c.derailed = &mismatch{places: places, at: at, text: fmt.Sprintf(format, args...)}
}

// commonRun counts the fewest leaves of each side that end on the same bit.
func commonRun(ours []*leaf, theirs []peerLeaf) (n, m int) {
	for n < len(ours) && m < len(theirs) {
		switch ourEnd, theirEnd := ours[n].at+ours[n].size, theirs[m].At+theirs[m].Size; {
		case ourEnd < theirEnd:
			n++
		case ourEnd > theirEnd:
			m++
		default:
			return n + 1, m + 1
		}
	}
	return 0, 0
}

// compareRun reports whether leaves that span the same bits can be the same thing.
func (c *comparison) compareRun(ours []*leaf, theirs []peerLeaf) bool {
	oursPacked := !slices.ContainsFunc(ours, func(l *leaf) bool { return !l.packed })
	theirsPacked := !slices.ContainsFunc(theirs, func(l peerLeaf) bool { return !strings.HasSuffix(l.Type, "bits") })
	// One side may leave whole what the other takes apart.
	oursWhole := len(ours) == 1 && (ours[0].encoding == opaque || ours[0].encoding == fixed && theirsPacked)
	theirsWhole := len(theirs) == 1 && (theirs[0].Encoding == opaque || theirs[0].Encoding == fixed && oursPacked)
	switch {
	case len(ours) == 1 && len(theirs) == 1:
		c.compareLeaf(ours[0], theirs[0])
	case oursWhole || theirsWhole:
	case oursPacked && theirsPacked:
		c.differ(ours[0].places, ours[0].at, bothSides, ours[0], theirs[0])
	default:
		return false
	}
	return true
}

func (c *comparison) compareLeaf(ours *leaf, theirs peerLeaf) {
	if ours.encoding == opaque || theirs.Encoding == opaque {
		return
	}
	switch {
	case ours.encoding != theirs.Encoding:
		c.differ(append([]string{ours.facet(":encoding")}, ours.places...), ours.at, bothSides, ours, theirs)
		c.mismatches[len(c.mismatches)-1].risky = true
	case ours.isFixed() && ours.signMatters && ours.signed != theirs.isSigned():
		c.differ(append(slices.Clip(ours.places), ours.facet(":sign")), ours.at, bothSides, ours, theirs)
	case !sameValue(ours, theirs.Value):
		c.differ(ours.places, ours.at, bothSides, ours, theirs)
	}
	if pair := (tablePair{ours.members, theirs.Table}); pair.ours != nil && pair.theirs != 0 && !c.tables.met[pair] {
		c.tables.met[pair] = true
		c.compareMembers(ours, c.tables.byNumber[pair.theirs])
	}
	if a, b := model.Fold(ours.name), model.Fold(theirs.Name); a != b {
		c.renamed = append(c.renamed, renaming{ours, a, b})
	}
}

func sameValue(ours *leaf, theirs string) bool {
	switch ours.encoding {
	case fixed, little + fixed, varInt, varLong, zigZag32, zigZag64:
		return ours.value == theirs || !ours.signMatters && lowBits(ours.value, ours.width) == lowBits(theirs, ours.width)
	case float, little + float, "LpVec3":
		return slices.EqualFunc(strings.Fields(ours.value), strings.Fields(theirs), sameNumber)
	case "NBT", "NamedNBT", "GzipNBT", "LittleNBT", "VarNBT", "VarNBTBody":
		return sameNBT(ours.nbt, theirs)
	}
	return ours.value == theirs
}

func lowBits(number string, width int) uint64 {
	if signed, err := strconv.ParseInt(number, 10, 64); err == nil {
		return uint64(signed) << (64 - width)
	}
	unsigned, _ := strconv.ParseUint(number, 10, 64)
	return unsigned << (64 - width)
}

// sameNumber compares numbers that Go and JavaScript may spell differently.
func sameNumber(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && (x == y || math.IsNaN(x) && math.IsNaN(y))
}

func sameNBT(ours []string, theirJSON string) bool {
	var theirs []string
	return json.Unmarshal([]byte(theirJSON), &theirs) == nil && slices.EqualFunc(ours, theirs, func(a, b string) bool {
		// The peer reads modified UTF-8 as UTF-8, which garbles NUL and surrogates.
		garbled := strings.ContainsFunc(a, func(r rune) bool { return r == 0 || r > 0xFFFF })
		return a == b || garbled || sameNumber(a, b)
	})
}

// Beyond this many, the members of an enum that differ count as one mismatch.
const mostMembersListed = 8

// compareMembers holds an enum or flags against the peer's names for its
// values. The two may name a value differently, but not after another value.
func (c *comparison) compareMembers(l *leaf, names nameTable) {
	def := l.members
	places := func(narrowest string) []string {
		return append(slices.Clone(l.places), def.Key, def.Key+":names", narrowest)
	}
	before := len(c.mismatches)
	unmatched, byName := maps.Clone(names), map[string]*model.Member{}
	for _, member := range def.Members {
		byName[model.Fold(member.Name)] = member
	}
	for _, member := range def.Members {
		tag := spellTag(l, member)
		delete(unmatched, tag)
		name, known := names[tag]
		namesake := byName[model.Fold(strings.TrimPrefix(name, "minecraft:"))]
		if !known {
			c.differ(places(def.Key+"."+member.Key), l.at, "they have no name for %s", tag)
		} else if namesake != nil && namesake != member {
			c.differ(places(def.Key+"."+member.Key), l.at, "they call %s %s", tag, name)
		}
	}
	for tag, name := range unmatched {
		c.differ(places(def.Key+":"+tag), l.at, "they call %s %s, and we have no such member", tag, name)
	}
	if found := c.mismatches[before:]; len(found) > mostMembersListed {
		c.mismatches = c.mismatches[:before]
		c.differ(places(def.Key+":names"), l.at, "%d values differ; for one, %s", len(found), found[0].text)
	}
}

// spellTag writes a member's value as the keys of a nameTable are written.
func spellTag(l *leaf, member *model.Member) string {
	switch {
	case l.encoding == text:
		return member.String
	case l.members.Form != model.Flags:
		return strconv.FormatInt(member.Value, 10)
	case l.encoding == varBits:
		return new(big.Int).Lsh(big.NewInt(1), uint(member.Value)).String()
	}
	return strconv.FormatUint(uint64(member.Value), 10)
}

// findSwaps finds fields of one type in the wrong order, which the bytes cannot
// show: each side gives the leaf a name that the other gives to a sibling.
func (c *comparison) findSwaps() {
	for _, r := range c.renamed {
		var oursElsewhere, theirsElsewhere bool
		for _, other := range c.renamed {
			if other.leaf.parent == r.leaf.parent {
				oursElsewhere = oursElsewhere || other.theirs == r.ours
				theirsElsewhere = theirsElsewhere || other.ours == r.theirs
			}
		}
		if oursElsewhere && theirsElsewhere {
			c.differ(r.leaf.places, r.leaf.at, "the order differs: they have %s here", r.theirs)
		}
	}
}

// isSigned reports whether the type of a fixed-size integer is, such as i32 or li32.
func (l peerLeaf) isSigned() bool { return strings.HasPrefix(strings.TrimPrefix(l.Type, "l"), "i") }

func (l peerLeaf) String() string { return fmt.Sprintf("%s: %s = %.40q", l.Name, l.Type, l.Value) }
