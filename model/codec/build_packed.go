package codec

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// In the reading of packed values, a number is packed as it is. A string is an
// entry of the registry, by its name or ID, and finds its own place in the
// palette. That may need a longer palette, wider values or no palette at all, so
// a struct whose width is a field is first written anew with those that fit.

var packedNumber = widthNumber(model.MaxPackedBits, false)

// packedValues reads what the items of a reading stand for.
func (b *builder) packedValues(at int32, p *Packed, reading jsontree.Value) []uint32 {
	b.expect(at, reading, jsontree.Array, "an array of packed values")
	if reading.Len() != p.Len {
		b.refuse(at, fmt.Sprintf("expected %s, found %d", model.Plural(p.Len, "value"), reading.Len()))
	}
	entry := &op{code: codeInt, num: packedNumber, ids: model.IDRef{Registry: p.Registry}}
	values := make([]uint32, 0, p.Len)
	for item := range reading.Items() {
		b.offset = item.Offset()
		value := uint32(b.integerOrName(at, entry, item))
		if item.Kind() == jsontree.Number && p.Indexed {
			if int(value) >= len(p.Palette) {
				b.refuse(at, fmt.Sprintf("the value at %d is %d, but the palette has %s", len(values), value, model.Plural(len(p.Palette), "element")))
			}
			value = p.Palette[value]
		}
		values = append(values, value)
	}
	return values
}

// placesIn turns values into places in a palette, to which it adds those that are missing.
func placesIn(palette, values []uint32) (grown, places []uint32) {
	placeOf := map[uint32]uint32{}
	for place, value := range slices.Backward(palette) {
		placeOf[value] = uint32(place)
	}
	for _, value := range values {
		place, found := placeOf[value]
		if !found {
			place, palette = uint32(len(palette)), append(palette, value)
			placeOf[value] = place
		}
		places = append(places, place)
	}
	return palette, places
}

func (b *builder) encodePacked(at int32, reading jsontree.Value, given []Given) []byte {
	p, err := b.packedAt(at, given)
	b.refuseIf(at, err)
	numbers := b.packedValues(at, p, reading)
	if p.Indexed {
		var palette []uint32
		palette, numbers = placesIn(p.Palette, numbers)
		if len(palette) > len(p.Palette) {
			b.refuse(at, "the palette lacks "+p.Describe(palette[len(p.Palette)]))
		}
	}
	if largest := slices.Max(numbers); bits.Len32(largest) > p.Bits {
		b.refuse(at, fmt.Sprintf("%d does not fit in %s", largest, model.Plural(p.Bits, "bit")))
	}
	return p.Pack(nil, numbers)
}

// widthField returns the field that says how wide a layout's packed values are, or nil.
func widthField(fields []*op) *op {
	for _, o := range fields {
		if o.actual.Reading == nil || o.actual.Reading.Packing == nil {
			continue
		}
		for path := range o.actual.Reading.Packing.Bits.Paths() {
			if i := slices.IndexFunc(fields, func(f *op) bool { return f.name == path[0] && f.code == codeInt }); i >= 0 {
				return fields[i]
			}
		}
	}
	return nil
}

// container is the fields of a struct with packed values, at one value of its width field.
type container struct {
	stated, bits    int64 // the field's value, and the width that this means
	values, palette *op
}

func (b *builder) containerAt(l *layout, stated int64) container {
	c, slot := container{stated: stated}, b.base+l.width.slot
	b.slots[slot] = operand{number: stated}
	present := b.presentFields(nil, l.steps)
	for _, o := range present {
		if o.inside != nil && o.inside.Packing != nil && c.values == nil {
			c.values = o
		}
	}
	if c.values != nil {
		c.bits = b.widthOf(c.values)
	}
	for _, o := range present {
		if c.values != nil && c.values.inside.palette != nil && c.values.inside.palette.Path[0] == o.name && o.code == codeList {
			c.palette = o
		}
	}
	b.slots[slot] = operand{}
	return c
}

func (b *builder) presentFields(present []*op, steps []step) []*op {
	for _, s := range steps {
		switch {
		case s.field != nil:
			present = append(present, s.field)
		case b.test(s.test):
			present = b.presentFields(present, s.then)
		default:
			present = b.presentFields(present, s.otherwise)
		}
	}
	return present
}

// widthOf evaluates the width of packed values that are not built yet.
func (b *builder) widthOf(values *op) int64 {
	at := b.push(values)
	b.keep(at)
	width := b.evalInside(at, nil, values.inside.bits).clamped()
	b.nodes = b.nodes[:at]
	return width
}

// repacked returns the JSON of a struct with the width and palette that its
// packed values need, if those are given only as a reading.
func (b *builder) repacked(at int32, l *layout, v jsontree.Value) jsontree.Value {
	var reading jsontree.Value
	p := new(Packed)
	for _, o := range l.fields {
		if o.inside == nil || o.inside.Packing == nil || !onlyReading(v.Get(o.name)) {
			continue
		}
		reading, p.Len = v.Get(o.name).Get(ReadingKey), o.inside.Packing.Len()
		b.takePalette(p, l, o, v)
	}
	if reading.Kind() == jsontree.Missing {
		return v
	}
	values := b.packedValues(at, p, reading)
	palette, places := placesIn(p.Palette, values)
	b.offset = v.Offset()
	c := b.fitting(at, l, v.Get(l.width.name), p.Registry, palette, slices.Max(values))

	text := fmt.Appendf(nil, "{%s%d", l.width.jsonKey, c.stated)
	if c.palette != nil {
		for i := range palette {
			palette[i] += uint32(c.palette.elem.ids.Offset)
		}
		text, values = appendNumbers(append(text, ","+c.palette.jsonKey...), palette), places
	}
	text = append(appendNumbers(append(text, ","+c.values.jsonKey+`{"`+ReadingKey+`":`...), values), '}')
	for key, member := range v.Members() {
		if o := l.field(key); o == nil || !l.followsValues(o) {
			text = append(append(jsontree.AppendString(append(text, ','), key), ':'), sourceOf(member)...)
		}
	}
	whole, _ := jsontree.Parse(string(text) + "}") // its parts are valid JSON
	return whole
}

func sourceOf(v jsontree.Value) []byte {
	if v.Kind() == jsontree.String {
		return jsontree.AppendString(nil, v.Text())
	}
	return []byte(v.Text())
}

// followsValues reports whether a field is one that repacking works out.
func (l *layout) followsValues(field *op) bool {
	return field.name == l.width.name || field.derived || slices.ContainsFunc(l.fields, func(o *op) bool {
		if o.inside == nil || o.inside.Packing == nil {
			return false
		}
		isPalette := o.inside.palette != nil && o.inside.palette.Path[0] == field.name
		isCount := o.count.field != nil && o.count.field.Path[0] == field.name
		return o.name == field.name || isPalette || isCount
	})
}

// takePalette reads the palette of some values from the JSON of their struct.
func (b *builder) takePalette(p *Packed, l *layout, values *op, v jsontree.Value) {
	if p.Registry == "" {
		p.Registry = values.inside.Packing.Registry
	}
	if values.inside.palette == nil || p.Indexed {
		return
	}
	list := l.field(values.inside.palette.Path[0])
	if list == nil || list.code != codeList {
		return
	}
	given := v.Get(list.name)
	p.Registry, p.Indexed = list.elem.ids.Registry, given.Kind() != jsontree.Missing
	for item := range given.Items() {
		entry := int32(len(b.nodes))
		b.value(list.elem, item)
		p.Palette = append(p.Palette, uint32(b.nodes[entry].number-list.elem.ids.Offset))
		b.nodes = b.nodes[:entry]
	}
}

// fitting keeps the given width if the values fit it. Otherwise it takes the
// least that fits, among those which state the width that they mean.
func (b *builder) fitting(at int32, l *layout, given jsontree.Value, registry string, palette []uint32, largest uint32) container {
	fits := func(c container) bool {
		if c.values == nil || !layoutOf(c.values.inside.Packing, c.bits).Valid() {
			return false
		}
		if c.palette == nil {
			return int64(bits.Len32(largest)) <= c.bits
		}
		fewest, most := c.palette.count.Range()
		return fewest <= int64(len(palette)) && int64(len(palette)) <= min(most, 1<<c.bits)
	}
	if stated, err := strconv.ParseInt(given.Text(), 10, 64); err == nil && fits(b.containerAt(l, stated)) {
		return b.containerAt(l, stated)
	}
	for stated := range int64(model.MaxPackedBits + 1) {
		c := b.containerAt(l, stated)
		if c.bits == stated && fits(c) && (c.palette != nil || b.holdsRegistry(at, l, c, registry)) {
			return c
		}
	}
	b.refuse(at, "no value of "+l.width.name+" has room for these values")
	return container{}
}

// holdsRegistry reports whether values without a palette are wide enough for
// every ID, which is the width that their reader expects.
func (b *builder) holdsRegistry(at int32, l *layout, c container, registry string) bool {
	if registry == "" {
		return true
	}
	table, err := b.table(registry)
	if err != nil {
		b.refuse(at, "no palette has room for these values, so give "+l.width.name+" as the width of the registry's IDs: "+err.Error())
	}
	if len(table.Entries) == 0 {
		return true
	}
	last := table.Entries[len(table.Entries)-1]
	return int64(bits.Len64(uint64(last.ID+last.States()-1))) <= c.bits
}
