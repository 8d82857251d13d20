package site

import "mcpdoc/model/source"

// Check returns every mistake in a project, in order.
func Check(p *Project) []source.Diagnostic {
	_, problems := p.Protocols()
	return problems
}
