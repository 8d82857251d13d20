package codec

import (
	"cmp"
	"fmt"
	"slices"
)

// Share is a value, and how often it occurs.
type Share struct {
	Value uint32
	Count int
}

// census is how often each value occurs.
type census map[uint32]int

// shares lists the commonest first.
func (c census) shares() []Share {
	shares := make([]Share, 0, len(c))
	for value, count := range c {
		shares = append(shares, Share{value, count})
	}
	slices.SortFunc(shares, func(a, b Share) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Value, b.Value)) })
	return shares
}

// addNumbers counts the values that numbers stand for. Nearly all are small, as places
// in a palette are, and those go to the map once for each value.
func (c census) addNumbers(numbers []uint32, valueOf func(uint32) uint32) {
	// Neighbours tend to be equal, and with one counter each would wait for the last.
	var small [256][4]int32
	for i, number := range numbers {
		if number < uint32(len(small)) {
			small[number][i&3]++
		} else {
			c[valueOf(number)]++
		}
	}
	for number, counters := range &small {
		if count := counters[0] + counters[1] + counters[2] + counters[3]; count > 0 {
			c[valueOf(uint32(number))] += int(count)
		}
	}
}

func (c census) add(p *Packed) {
	if p.Bits == 0 {
		c[p.Value(0)] += p.Len
		return
	}
	p.tree.numbers = p.AppendNumbers(p.tree.numbers[:0])
	c.addNumbers(p.tree.numbers, p.Value)
}

// Shares counts values, and lists the commonest first.
func Shares(values []uint32) []Share {
	c := census{}
	c.addNumbers(values, func(value uint32) uint32 { return value })
	return c.shares()
}

// Shares counts the packed values, and lists the commonest first.
func (p *Packed) Shares() []Share {
	c := census{}
	c.add(p)
	return c.shares()
}

// Count counts all the packet's packed IDs of a registry, and lists the commonest
// first. It fails if there are none, or if a reading does.
func (m *Message) Count(registry string) ([]Share, error) {
	c := counter{census: census{}, registry: registry}
	if err := c.search(m.Fields(), make([]byte, 0, 128)); err != nil {
		return nil, err
	}
	if len(c.census) > 0 {
		return c.shares(), nil
	}
	advice := ""
	if len(c.others) > 0 {
		advice = "; " + choices(c.others)
	}
	return nil, fmt.Errorf("%s holds no packed IDs of %s%s", m.Packet().Name, quote(registry), advice)
}

type counter struct {
	census
	registry string
	others   []string // the registries that were passed over
}

func (c *counter) search(v Value, path []byte) error {
	switch r := v.Reading(); {
	case r == nil && v.Kind() == KindNBT:
	case r == nil:
		index := 0
		for child := range v.Children() {
			if err := c.search(child, v.tree.appendStep(path, v.at, child.at, index)); err != nil {
				return err
			}
			index++
		}
	case r.Problem != "":
		return fmt.Errorf("%s has no reading: %s", path, r.Problem)
	case r.Packed == nil:
		return c.search(r.Content, append(path, "."+ReadingKey...))
	case r.Packed.Registry == c.registry:
		c.add(r.Packed)
		if r.Packed.Indexed && c.census[NoValue] > 0 {
			return fmt.Errorf("%s has a value outside its palette", path)
		}
	case r.Packed.Registry != "" && !slices.Contains(c.others, r.Packed.Registry):
		c.others = append(c.others, r.Packed.Registry)
	}
	return nil
}
