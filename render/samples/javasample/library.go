package javasample

import (
	"maps"
	"slices"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// LibraryClass is the name of the class that a library's samples share.
const LibraryClass = "Types"

// Library is packets of one version whose types and helper methods are in one class.
type Library struct {
	Samples Samples

	declarations []plan.Declaration
	helpers      map[*API]map[string]string // those that the samples call
}

// Samples holds the samples of a library's packets. It is far smaller than the library.
type Samples struct {
	printed map[*model.Packet]*Sample
	refused map[*model.Packet]error
}

// Of returns the sample for one of the packets, or says why there is none.
func (s Samples) Of(packet *model.Packet) (*Sample, error) {
	return s.printed[packet], s.refused[packet]
}

// NewLibrary leaves out the packets that Java cannot hold.
func NewLibrary(packets []*model.Packet) *Library {
	p, refused := planCompilable(packets)
	l := &Library{
		Samples:      Samples{printed: map[*model.Packet]*Sample{}, refused: refused},
		declarations: p.Declarations, helpers: map[*API]map[string]string{Streams: {}, Netty: {}},
	}
	for _, packet := range p.Packets {
		l.Samples.printed[packet.Source] = newSample(packet, func(f *file) (idAt int) {
			f.qualifier, f.helpers = LibraryClass+".", l.helpers[f.api]
			return f.packet(packet)
		})
	}
	return l
}

// planCompilable plans the packets that Java can hold, and says of each other why it cannot.
func planCompilable(packets []*model.Packet) (*plan.Plan, map[*model.Packet]error) {
	all, err := compilable(plan.Together(packets, style))
	if err == nil {
		return all, nil
	}
	refused := map[*model.Packet]error{}
	rest := slices.DeleteFunc(slices.Clone(packets), func(packet *model.Packet) bool {
		_, refused[packet] = compilable(plan.Alone(packet, style))
		return refused[packet] != nil
	})
	p, _ := plan.Together(rest, style) // each limit is on one type, and all that are left have passed
	return p, refused
}

// AppendCode appends the source file of the shared class.
func (l *Library) AppendCode(dst []byte, api *API) []byte {
	f := &file{api: api, helpers: maps.Clone(l.helpers[api]), out: dst}
	f.line("/** The types and the methods that the packets of one version share. */")
	f.open("public final class ", LibraryClass)
	f.line("private ", LibraryClass, "() {}")
	f.declarations(l.declarations)
	f.helperMethods("public")
	f.close()
	return slices.Insert(f.out, len(dst), []byte(imports(f.out[len(dst):]))...)
}
