package codec

import "mcpdoc/model"

// Check returns an [*Error] unless JSON is a value of a type. Where the type
// rests on other fields, any count or Body will do, and conditions see 0.
func (c *Codec) Check(version *model.Version, t *model.Type, text string) error {
	_, err := c.alone(version, t, text, nil)
	return err
}

// Default returns the JSON that [Defaults] gives a type.
func (c *Codec) Default(version *model.Version, t *model.Type) (string, error) {
	return c.alone(version, t, "null", Defaults{})
}

// alone builds one value outside any packet, and returns its JSON.
func (c *Codec) alone(version *model.Version, t *model.Type, text string, filler Filler) (string, error) {
	c.mu.Lock()
	k := compiler{Codec: c, slots: map[string]int{}}
	o := k.op(t)
	c.mu.Unlock()
	m := c.NewMessage()
	v, err := m.ParseJSON(text)
	if err != nil {
		return "", err
	}
	refusal := m.assemble(version, v, filler, func(b *builder) {
		for range 1 + len(k.slots) {
			b.slots = append(b.slots, operand{node: unknownNode})
		}
		b.value(o, v)
	})
	if refusal != nil {
		return "", refusal
	}
	return string(m.decoder.appendJSON(nil, 0, false)), nil
}
