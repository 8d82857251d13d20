package syntax

// LegendForm is the word after "->" that opens a legend's block. Without the
// colon it is an ordinary name, which a project's type may have.
const LegendForm = "Legend"

// opensLegend reads the colon that ends a legend's header, if the line is one.
func (p *lineParser) opensLegend() bool {
	if p.node.Expr.Text != LegendForm || !p.accept(":") {
		return false
	}
	p.node.Kind, p.under = Legend, classes
	if p.skim {
		p.under = unread
	}
	return true
}

// ClassLine = Name ":"
func (p *lineParser) classLine() {
	p.node.Name = p.name("a class")
	p.node.Kind, p.under = Class, rows
	p.expect(":", "a class is Name:, with its rows under it")
}

// RowLine = Members
//
// A row is written as a member is, and so are the values under it.
func (p *lineParser) rowLine() {
	p.members()
	p.under = rowsIfAny
}

// legendLine prints the header of a legend or of a class.
func (p *printer) legendLine(n *Node) {
	p.WriteString(n.Name.Text)
	if n.Kind == Legend {
		p.WriteString(" -> " + n.Expr.String())
	}
	p.WriteByte(':')
}
