package protodef

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/syntax"
)

// line is a line of a definition in one version.
type line struct {
	key  string // what makes it the same line in another version
	text string
	body []line
	tag  string // a member's value, where it does not just count on
}

// declaration is a packet or a type in one version.
type declaration struct {
	line
	file   string
	origin string // for a named ProtoDef type: its key in converter.converted
	to     string // for a packet: Client, Server or Both
	id     int64
}

// converter converts one version.
type converter struct {
	edition       *Edition
	shared, local map[string]any // the types of the whole file, and of the current state and direction
	where         string         // the current state and direction
	file          string         // where the declarations being made go
	depth         int

	conversion
	converted map[string]*named // by the ProtoDef type's place and name
	slugs     map[string]bool
}

type conversion struct {
	declarations []*declaration
	skipped      []string
}

// inexpressible unwinds from a construct to the packet that holds it.
type inexpressible string

func refuse(format string, args ...any) { panic(inexpressible(fmt.Sprintf(format, args...))) }

// convert returns a version's declarations, and what it could not express.
func (e *Edition) convert(r release, protocol map[string]any) conversion {
	c := &converter{edition: e, shared: object(protocol["types"]), converted: map[string]*named{}, slugs: map[string]bool{}}
	reserved := slices.Concat(syntax.Forms, []string{"None", "Client", "Server", "Both", "Vec3", "Identifier", "IdOr", "IdSet"})
	for _, entry := range builtin.All() {
		reserved = append(reserved, entry.Name)
	}
	for _, name := range reserved {
		c.slugs[model.Slug(name)] = true
	}
	e.packets(c, r, protocol)
	return c.conversion
}

// packets converts the type of any packet: a mapper from IDs to names, then a switch on the name.
func (c *converter) packets(anyPacket any, receiver func(packet string) string) {
	_, options := construct(anyPacket)
	fields := list(options)
	if len(fields) != 2 {
		c.skipped = append(c.skipped, c.where+": no list of packets")
		return
	}
	_, mapper := construct(object(fields[0])["type"])
	_, bodies := construct(object(fields[1])["type"])
	mappings := object(object(mapper)["mappings"])
	for _, written := range sortedKeys(mappings) {
		theirs := text(mappings[written])
		id, _ := strconv.ParseInt(written, 0, 64)
		d := &declaration{line: line{key: upperCamel(theirs)}, to: receiver(theirs), id: id}
		d.file = c.where + "/" + model.Slug(d.key) + ".nmp"
		body := c.packetBody(d, object(object(bodies)["fields"])[theirs])
		if len(body) == 0 {
			body = []line{{key: "None", text: "None"}}
		}
		d.body = append([]line{{key: "!alias", text: "!alias " + strings.Join(strings.Fields(theirs), " ")}}, body...)
		c.declarations = append(c.declarations, d)
	}
}

func (c *converter) packetBody(d *declaration, t any) (body []line) {
	count := len(c.declarations)
	defer func() {
		r := recover()
		if reason, ok := r.(inexpressible); ok {
			for _, made := range c.declarations[count:] {
				delete(c.converted, made.origin)
				delete(c.slugs, model.Slug(made.key))
			}
			c.declarations = c.declarations[:count]
			c.skipped = append(c.skipped, fmt.Sprintf("%s/%s: %s", c.where, model.Slug(d.key), reason))
			body = []line{{key: "unconverted", text: "unconverted: Bytes"}}
		} else if r != nil {
			panic(r)
		}
	}()
	if t == nil {
		refuse("it has an ID but no layout")
	}
	c.file, c.depth = d.file, 0
	name, _ := construct(t)
	if definition, _ := c.lookUp(name); strings.HasPrefix(name, "packet_") && definition != nil {
		t = definition
	}
	s := &container{converter: c, owner: &structure{name: d.key}, fields: map[string]*field{}}
	return s.content("value", t)
}

// lookUp finds a named ProtoDef type, and a key that tells it from others of its name.
func (c *converter) lookUp(name string) (definition any, key string) {
	if definition, found := c.local[name]; found {
		return definition, c.where + "/" + name
	}
	return c.shared[name], name
}

// declare reserves a name, as near to the wanted one as is free.
func (c *converter) declare(wanted string) *declaration {
	wanted = wanted[:min(len(wanted), 100)]
	name := wanted
	for n := 2; c.slugs[model.Slug(name)]; n++ {
		name = wanted + strconv.Itoa(n)
	}
	c.slugs[model.Slug(name)] = true
	d := &declaration{line: line{key: name}, file: c.file}
	c.declarations = append(c.declarations, d)
	return d
}

// sortedKeys orders numbers by value, since JSON objects have no order.
func sortedKeys(m map[string]any) []string {
	keys := slices.Sorted(maps.Keys(m))
	slices.SortStableFunc(keys, func(a, b string) int {
		x, _ := strconv.ParseInt(a, 0, 32)
		y, _ := strconv.ParseInt(b, 0, 32)
		return int(x - y)
	})
	return keys
}
