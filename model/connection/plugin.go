package connection

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// A channel's packet is the field "data" of a packet of Java Edition. That is
// Plugin Message, with a "channel". In the login state it is a request, which
// also has a "messageId", or the response, which has only that.
var carrierNames = []string{"PluginMessage", "LoginPluginRequest", "LoginPluginResponse"}

// routeOf returns the channel of a scope's packets, if they have one, and the
// states of the game in which they travel.
func routeOf(scope codec.Scope) (channel string, during []string) {
	packets := scope.Packets()
	if len(packets) == 0 {
		return scope.State.Channel, nil
	}
	return packets[0].Channel, packets[0].During
}

// carriers returns the packets that may carry a channel: first that of the state
// in which it usually travels, which is the one to write, and at last that of play.
func (p *Wrapper) carriers(java *model.Version, scope codec.Scope) ([]*model.Packet, error) {
	channel, during := routeOf(scope)
	if channel == "" {
		return nil, fmt.Errorf("%s is not a plugin channel", scope)
	}
	protocol, err := p.carrier()
	if err != nil {
		return nil, err
	}
	var found []*model.Packet
	for _, state := range slices.Compact(append(slices.Clip(during), model.DuringPlay)) {
		for _, h := range protocol.Packets {
			if h.State.Name != state || h.To != scope.To || !slices.Contains(carrierNames, h.Name) {
				continue
			}
			switch packet := h.In[java.Index]; {
			case packet != nil:
				found = append(found, packet)
			case h.Name == carrierNames[0] && len(found) == 0:
				return nil, fmt.Errorf("%s %s has no plugin message in the %s state", protocol.Title, java.Label(), state)
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s has no %s plugin message", protocol.Title, scope.To)
	}
	return found, nil
}

func (p *Wrapper) plug(w Wrapping, scope codec.Scope, packet []byte) ([]byte, error) {
	carriers, err := p.carriers(w.Java, scope)
	if err != nil {
		return nil, err
	}
	channel, _ := routeOf(scope)
	fields := []byte("{")
	for field := range model.Fields(carriers[0].Items) {
		switch field.Name {
		case "messageId":
			fields = fmt.Appendf(fields, `"messageId":%d,`, w.MessageID)
		case "channel":
			fields = fmt.Appendf(fields, `"channel":%s,`, jsontree.AppendString(nil, channel))
		}
	}
	fields = fmt.Appendf(fields, `"data":"%x"}`, packet)
	if err := p.message.SetFields(carriers[0], string(fields)); err != nil {
		return nil, fmt.Errorf("a plugin message of %s cannot carry this: %s", w.Java.Label(), err.Error())
	}
	return p.message.Bytes(), nil
}

func (p *Wrapper) unplug(java *model.Version, scope codec.Scope, c Content) (Content, error) {
	carriers, err := p.carriers(java, scope)
	if err != nil {
		return Content{}, err
	}
	channel, _ := routeOf(scope)
	var first error
	for _, carrier := range carriers {
		inner, err := p.unplugFrom(carrier, channel, c)
		if err == nil {
			return inner, nil
		}
		first = cmp.Or(first, err)
	}
	return Content{}, first
}

func (p *Wrapper) unplugFrom(carrier *model.Packet, channel string, c Content) (Content, error) {
	m, id := p.message, model.Hex(int64(carrier.ID))
	err := m.Decode(codec.ScopeOf(carrier), c.Packet)
	named, data := m.Fields().Child("channel"), m.Fields().Child("data")
	if data.Kind() == codec.KindOptional {
		data = data.Child("")
	}
	switch {
	case m.Packet() != carrier:
		return Content{}, fmt.Errorf("a plugin message of %s starts with the ID %s", carrier.Version.Label(), id)
	case err != nil:
		return Content{}, fmt.Errorf("in the plugin message, %s", c.Shift(err).Error())
	case named.Kind() != codec.KindNone && named.Text() != channel:
		return Content{}, fmt.Errorf("the plugin message is for the channel %.60q, not %s", named.Text(), channel)
	case data.Kind() == codec.KindNone:
		return Content{}, fmt.Errorf("the %s has no data", carrier.Title)
	}
	c.peel(len(c.Packet)-len(m.Body()), "plugin message", id+" in "+carrier.Version.Label())
	if messageID := m.Fields().Child("messageId"); messageID.Kind() != codec.KindNone {
		c.MessageID = messageID.Int()
		c.peel(sizeOf(messageID), "message ID", strconv.FormatInt(c.MessageID, 10))
	}
	if named.Kind() != codec.KindNone {
		c.peel(sizeOf(named), "channel", channel)
	}
	switch prefix := len(c.Packet) - len(data.Bytes()); {
	case prefix == 0:
	case m.Fields().Child("data").Kind() == codec.KindOptional:
		c.peel(prefix, "has data", "true")
	default:
		c.peel(prefix, "data length", countBytes(len(data.Bytes())))
	}
	return c, nil
}

func sizeOf(v codec.Value) int {
	start, end := v.Span()
	return end - start
}

// namesChannel reports whether bytes have a channel's name where a plugin
// message would.
func namesChannel(packet []byte, channel string) bool {
	const longestLead = 12 // an ID, a message ID and the length of the name
	return channel != "" && bytes.Contains(packet[:min(len(packet), longestLead+len(channel))], []byte(channel))
}
