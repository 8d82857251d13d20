// Package javasample prints a [plan.Plan] as Java 17: for each packet, a record
// that writes and reads it on an [API].
//
// Most samples stand alone, with their types and helper methods inside the record.
// Packets that reach hundreds of types, as through an item's components, would
// each repeat them all. Those can share the one class of a [Library] instead.
package javasample

import (
	"mcpdoc/model"
	"mcpdoc/render/memo"
	"mcpdoc/render/samples/plan"
)

// Sample is the code for one layout. It holds for any ID, and is safe for concurrent use.
type Sample struct {
	Class string // the record's name

	packet  *plan.Packet
	alone   *plan.Plan // nil if its types are those of a library
	sources memo.Map[*API, source]
}

// source is a file, apart from the value of the constant ID.
type source struct{ beforeID, afterID string }

// New returns a sample that stands alone, or says why Java cannot hold the packet.
func New(packet *model.Packet) (*Sample, error) {
	p, err := compilable(plan.Alone(packet, style))
	if err != nil {
		return nil, err
	}
	return &Sample{Class: p.Packets[0].Name, packet: p.Packets[0], alone: p}, nil
}

// Code returns the record's source file, for a packet with the sample's layout.
func (s *Sample) Code(api *API, packet *model.Packet) string {
	parts := s.sources.Get(api, func() source { return s.print(api) })
	if packet.State.IDType == nil {
		return parts.beforeID + parts.afterID
	}
	return parts.beforeID + model.Hex(int64(packet.ID)) + parts.afterID
}

func (s *Sample) print(api *API) source {
	f := newFile(api)
	if s.alone == nil {
		f.qualifier = LibraryClass + "."
	}
	idAt := f.packet(s.packet)
	if s.alone != nil {
		f.declarations(s.alone.Declarations)
		f.helperMethods("private")
	}
	f.close()
	code := f.out.String()
	return source{imports(code) + code[:idAt], code[idAt:]}
}

// packet opens a packet's record and prints its methods. It returns the offset
// at which the value of the ID is left out.
func (f *file) packet(p *plan.Packet) (idAt int) {
	f.openRecord(p.Record, "public ", "")
	if p.IDType != nil {
		f.line("public static final int ID = ;")
		idAt = f.out.Len() - len(";\n")
		f.blank()
		f.line("/** Writes the ID, then the fields. */")
	}
	f.writeMethod(p.Record, p.IDType)
	f.blank()
	size := p.Source.Size
	switch needsEnd := size.TakesRest || size.StopsEarly || size.MeasuresRest || size.Nests; {
	case needsEnd && p.IDType != nil:
		f.line("/** Reads the fields that follow the ID. The input must end where the packet does. */")
	case needsEnd:
		f.line("/** The input must end where the packet does. */")
	case p.IDType != nil:
		f.line("/** Reads the fields that follow the ID. */")
	}
	f.readMethod(p.Record, nil)
	if p.Source.Channel != "" {
		f.messageMethods(p)
	}
	return idAt
}
