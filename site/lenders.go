package site

import (
	"sync"

	"mcpdoc/model/resolve"
)

// lenders has a project's protocols by name, as others may use their types.
type lenders map[string]*lender

// lender is a protocol that is resolved when another first asks for its types.
type lender struct {
	// resolve gives nil if the protocol is not there, or its files cannot be read.
	resolve func() *resolve.Lender
}

// The bundled protocols never change, so no save resolves one again.
var bundledLenders sync.Map // from a name to its *lender

// find returns the project's protocol of a name, or else the bundled one, or nil.
func (l lenders) find(name string) *resolve.Lender {
	if own := l[name]; own != nil {
		return own.resolve()
	}
	bundled, _ := bundledLenders.LoadOrStore(name, unreadLender(Bundled(), name))
	return bundled.(*lender).resolve()
}

func lenderOf(input resolve.Input) *lender {
	input.Lender = nil // it would hold on to the other protocols, after they have been edited
	return &lender{sync.OnceValue(func() *resolve.Lender { return resolve.NewLender(input) })}
}

// unreadLender leaves even the reading of a protocol until it is asked for.
func unreadLender(p *Project, name string) *lender {
	return &lender{sync.OnceValue(func() *resolve.Lender {
		inputs := p.newReader().inputs([]string{name})
		if len(inputs) == 0 {
			return nil
		}
		return resolve.NewLender(inputs[0])
	})}
}
