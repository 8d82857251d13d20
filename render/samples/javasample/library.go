package javasample

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// LibraryClass is the name of the class that a library's samples share.
const LibraryClass = "Types"

// Library is packets of one version whose types and helper methods are in one class.
type Library struct {
	plan    *plan.Plan
	refused map[*model.Packet]error
}

// NewLibrary leaves out the packets that Java cannot hold.
func NewLibrary(packets []*model.Packet) *Library {
	all, err := compilable(plan.Together(packets, style))
	if err == nil {
		return &Library{plan: all}
	}
	l := &Library{refused: map[*model.Packet]error{}}
	rest := slices.DeleteFunc(slices.Clone(packets), func(packet *model.Packet) bool {
		_, l.refused[packet] = New(packet)
		return l.refused[packet] != nil
	})
	l.plan, _ = plan.Together(rest, style) // each limit is on one type, and all that are left have passed
	return l
}

// Sample returns the sample for one of the library's packets, or says why there is none.
func (l *Library) Sample(packet *model.Packet) (*Sample, error) {
	if err := l.refused[packet]; err != nil {
		return nil, err
	}
	i := slices.IndexFunc(l.plan.Packets, func(p *plan.Packet) bool { return p.Source == packet })
	return &Sample{Class: l.plan.Packets[i].Name, packet: l.plan.Packets[i]}, nil
}

// Code returns the source file of the shared class.
func (l *Library) Code(api *API) string {
	f := newFile(api)
	// Printing the packets is how to learn which helpers they call.
	for _, packet := range l.plan.Packets {
		f.scratch().packet(packet)
	}
	f.line("/** The types and the methods that the packets of one version share. */")
	f.open("public final class ", LibraryClass)
	f.line("private ", LibraryClass, "() {}")
	f.declarations(l.plan.Declarations)
	f.helperMethods("public")
	f.close()
	return imports(f.out.String()) + f.out.String()
}
