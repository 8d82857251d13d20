package follow

import (
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// given has values for [codec.Message.Give].
type given = map[string]string

// dimensions is what each type of dimension gives to the readings of chunks, by
// its name or, in versions that have only the three, by its number.
type dimensions struct {
	sent, assumed map[string]given
	// modded is set if a mod's pack may stand in for what the server does not send.
	modded bool
}

const dimensionRegistry = "dimension_type"

func (d *dimensions) assume(name, values string) {
	if d.assumed == nil {
		d.assumed = map[string]given{}
	}
	assumed := given{}
	for pair := range strings.SplitSeq(values, ",") {
		key, value, _ := strings.Cut(pair, "=")
		assumed[key] = value
	}
	d.assumed[name] = assumed
}

func (d *dimensions) learnPacks(packs codec.Value) {
	d.modded = false
	for pack := range packs.Children() {
		d.modded = d.modded || pack.Child("namespace").Text() != namespace
	}
}

// learnDimension notes an entry of a registry, if that is the one of dimensions.
func (d *dimensions) learnDimension(registry, name string, data codec.Value) {
	if registry != dimensionRegistry {
		return
	}
	if d.sent == nil || len(d.sent) >= mostThings {
		d.sent = map[string]given{}
	}
	d.sent[model.Qualify(namespace, name)] = givenByNBT(data)
}

// givenByNBT returns nil if a compound is absent, or does not give the height.
func givenByNBT(compound codec.Value) given {
	const sectionHeight = 16
	minY, height := compound.Child("min_y"), compound.Child("height")
	if minY.Kind() != codec.KindInt || height.Kind() != codec.KindInt {
		return nil
	}
	return given{"minY": strconv.FormatInt(minY.Int(), 10), "sectionCount": strconv.FormatInt(height.Int()/sectionHeight, 10)}
}

// givenBy returns what the type of dimension in a field gives, or nil if that is not known.
func (c *Connection) givenBy(field codec.Value) given {
	var name string
	switch table := c.knowledge.tables[dimensionRegistry]; {
	case field.Kind() == codec.KindNBT:
		return givenByNBT(field.Child(""))
	case field.Kind() == codec.KindString:
		name = model.Qualify(namespace, field.Text())
	case field.IDs().Registry == "":
		name = strconv.FormatInt(field.Int(), 10)
	case table != nil:
		name = table.Name(field.Int())
	}
	if c.sent[name] != nil || c.modded {
		return c.sent[name]
	}
	return c.assumed[name]
}
