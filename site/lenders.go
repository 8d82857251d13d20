package site

import (
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/codec/sample"
	"mcpdoc/model/resolve"
)

// lenders finds the protocols whose types others use, and resolves each once.
type lenders struct {
	project *Project
	read    []resolve.Input // those of its protocols that are at hand
	found   sync.Map        // by name, a func() *resolve.Lender
}

// The bundled protocols never change, so no save resolves one again.
var bundledLenders = &lenders{project: Bundled()}

// find returns the project's protocol of a name, or else the bundled one, or nil.
func (l *lenders) find(name string) *resolve.Lender {
	load, _ := l.found.LoadOrStore(name, sync.OnceValue(func() *resolve.Lender {
		if l != bundledLenders && (l.project.IsBundled() || !slices.Contains(l.project.ProtocolNames(), name)) {
			return bundledLenders.find(name)
		}
		input := inputNamed(l.read, name)
		if input.Name == "" {
			input = inputNamed(l.project.newReader().inputs([]string{name}), name)
		}
		if input.Name == "" {
			return nil
		}
		return resolve.NewLender(input)
	}))
	return load.(func() *resolve.Lender)()
}

// dropUnfitExamples is for variants that are not yet in use. An example is written for
// the newest game, and where it does not fit an older one, the page makes one up.
func dropUnfitExamples(variants []*model.Protocol) {
	message := codec.New(deflate.Standard{}).NewMessage()
	for _, variant := range variants {
		for _, v := range variant.Versions {
			for _, packet := range v.Packets {
				if packet.Example.Value == "" {
					continue
				}
				if _, err := sample.SetDeclared(message, packet); err != nil {
					packet.Example = model.Text{}
				}
			}
		}
	}
}
