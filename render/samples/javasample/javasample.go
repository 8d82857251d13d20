// Package javasample prints a [plan.Plan] as Java 17: for each packet, a record
// that writes and reads it on an [API].
//
// Most samples stand alone, with their types and helper methods inside the record.
// Packets that reach hundreds of types, as through an item's components, would
// each repeat them all. Those can share the one class of a [Library] instead.
package javasample

import (
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// Sample is the code for one layout. It holds for any ID.
type Sample struct {
	Class string // the record's name

	arguments string // names for what a plugin passes to the record
	sources   map[*API]source
}

// source is a file, apart from the value of the constant ID.
type source struct{ beforeID, afterID string }

// New returns a sample that stands alone, or says why Java cannot hold the packet.
func New(packet *model.Packet) (*Sample, error) {
	p, err := compilable(plan.Alone(packet, style))
	if err != nil {
		return nil, err
	}
	return newSample(p.Packets[0], func(f *file) (idAt int) {
		f.helpers = map[string]string{}
		idAt = f.packet(p.Packets[0])
		f.declarations(p.Declarations)
		f.helperMethods("private")
		return idAt
	}), nil
}

// buffers holds those that samples are printed in, before the text is copied out.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// newSample prints a record for each API, so that the plan need not be kept. The
// function prints all but its last brace, and returns the result of [file.packet].
func newSample(p *plan.Packet, record func(*file) (idAt int)) *Sample {
	s := &Sample{Class: p.Name, sources: map[*API]source{}}
	if p.Source.Channel != "" {
		s.arguments = placeholders(p)
	}
	buffer := buffers.Get().(*[]byte)
	defer buffers.Put(buffer)
	for _, api := range APIs {
		f := &file{api: api, out: (*buffer)[:0]}
		idAt := record(f)
		f.close()
		s.sources[api], *buffer = source{imports(f.out) + string(f.out[:idAt]), string(f.out[idAt:])}, f.out
	}
	return s
}

// Code returns the record's source file, for a packet with the sample's layout.
func (s *Sample) Code(api *API, packet *model.Packet) string {
	head, body := s.Parts(api, packet)
	return head + body
}

// Parts is [Sample.Code] cut after a blank line, so that the body is the same for any ID.
func (s *Sample) Parts(api *API, packet *model.Packet) (head, body string) {
	parts := s.sources[api]
	if packet.State.IDType == nil {
		return parts.beforeID, parts.afterID
	}
	return parts.beforeID + model.Hex(int64(packet.ID)) + afterValue, strings.TrimPrefix(parts.afterID, afterValue)
}

// afterValue ends the declaration of the ID.
const afterValue = ";\n\n"

// packet opens a packet's record and prints its methods. It returns the offset
// at which the value of the ID is left out.
func (f *file) packet(p *plan.Packet) (idAt int) {
	f.openRecord(p.Record, "public ", "")
	if p.IDType != nil {
		f.start([]string{"public static final int ID = "})
		idAt = len(f.out)
		f.print(afterValue)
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
