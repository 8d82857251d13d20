package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"

	"mcpdoc/model"
)

// surroundings is the keys of protocol.toml that say what stands around a packet.
// A state takes each from its protocol, unless it has its own.
type surroundings struct {
	Framing    string        `toml:"framing"`
	MarkedFrom *int          `toml:"marked_from"`
	Header     []headerEntry `toml:"header"`
}

type headerEntry struct {
	Field string `toml:"field"`
	Shift int    `toml:"shift"`
	Bits  int    `toml:"bits"`
}

// surround gives a state its framing and its header.
func (r *resolver) surround(state *model.State, own surroundings) {
	shared := r.manifest.surroundings
	if name := cmp.Or(own.Framing, shared.Framing); name != "" {
		state.Framing = r.framing(name)
	}
	if number := cmp.Or(own.MarkedFrom, shared.MarkedFrom); number != nil {
		key := strconv.Itoa(*number)
		v, known := r.indexOf[key]
		if !known {
			r.errorf(r.manifest.find("marked_from"), "unknown version %s", key).suggest("add it to versions")
		}
		state.MarkedFrom = v
	}
	if own.Header == nil {
		own.Header = shared.Header
	}
	for _, entry := range own.Header {
		r.addHeaderField(state, model.HeaderField{Name: entry.Field, Shift: entry.Shift, Bits: entry.Bits})
	}
}

func (r *resolver) framing(name string) model.Framing {
	i := slices.Index(model.FramingNames, name)
	if i < 0 {
		r.errorf(r.manifest.findString(name), "%q is not a framing", name).suggest("write frames, batches or none")
		return model.Frames
	}
	return model.Framing(i)
}

var headerFieldName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

func (r *resolver) addHeaderField(state *model.State, f model.HeaderField) {
	room := 0 // the bits of the ID's type, below any sign
	if state.IDType != nil {
		room = min(state.IDType.Number.Bits, 32)
		if state.IDType.Number.Signed {
			room--
		}
	}
	switch at := r.manifest.findString(f.Name); {
	case !headerFieldName.MatchString(f.Name):
		r.errorf(r.manifest.find("header"), "%q cannot be the name of a field", f.Name).suggest(`write { field = "sender", shift = 10, bits = 2 }`)
	case f.Bits < 1 || f.Bits > room || f.Shift < 0 || f.Shift > room-f.Bits:
		r.errorf(at, "field %s does not fit in the %d bits of id_type", f.Name, room).suggest("give it a shift from 0, and bits from 1")
	case state.HeaderMask()&f.Mask() != 0 || slices.ContainsFunc(state.Header, func(other model.HeaderField) bool { return other.Name == f.Name }):
		r.errorf(at, "field %s has the name or the bits of an earlier one", f.Name)
	default:
		state.Header = append(state.Header, f)
	}
}
