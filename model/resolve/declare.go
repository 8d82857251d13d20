package resolve

import (
	"slices"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// declaration is a packet or a type, with the lines that declare it in all versions.
type declaration struct {
	slot
	name   string
	source model.Text
	typ    *model.TypeHistory // nil for a packet
	steps  []idStep           // of a packet
	life   []period           // the versions in which a packet has a step

	uses   []use
	breaks versionSet // where a new era starts

	// damaged is set when one of its lines is invalid. What it seems to lack
	// may then be in that line, and is not reported.
	damaged bool
	// bodyWaits is set while its lines have no body or directives yet.
	bodyWaits bool

	kept bool // an earlier load made all the above
	placement
}

// placement is where a declaration stands among the others, which each load works out anew.
type placement struct {
	// A packet has a history for each direction in which it goes. One that goes
	// both ways only in some versions shares these with another declaration.
	packets []*model.PacketHistory

	users []use
	filed []*model.Def // what becomes a type's In

	recent *defInfo // the last that was looked up, as the next version mostly has the same
}

func (d *declaration) isPacket() bool { return d.typ == nil }

// idStep is the versions in which a packet has one ID, or one channel of its own.
type idStep struct {
	period
	id      int
	channel string // in place of an ID
	at      place
}

// stepAt finds the step that holds in a version, or returns -1.
func (d *declaration) stepAt(v int) int {
	return slices.IndexFunc(d.steps, func(step idStep) bool { return step.has(v) })
}

// packetTable finds what earlier lines have declared.
type packetTable struct {
	declarations map[headerKey]*declaration
	histories    map[packetKey]*model.PacketHistory
}

type headerKey struct {
	state           *model.State
	direction, name string
}

type packetKey struct {
	state *model.State
	to    model.Direction
	name  string
}

var receivers = map[string][]model.Direction{
	"Client": {model.Clientbound}, "Server": {model.Serverbound}, "Both": {model.Clientbound, model.Serverbound},
}

var keywords = append([]string{"None", "Client", "Server"}, syntax.Forms...)

func isReserved(name string) bool {
	entry := builtin.Named(name)
	return entry != nil && entry.Reserved || slices.Contains(keywords, name)
}

func (r *resolver) declare(dir string) {
	packets := packetTable{map[headerKey]*declaration{}, map[packetKey]*model.PacketHistory{}}
	for _, file := range r.files {
		for _, n := range file.Decls {
			// Registries and legends are declared apart.
			//exhaustive:ignore
			switch n.Kind {
			case syntax.Type:
				r.declareType(n, file)
			case syntax.Packet:
				r.declarePacket(n, file, folderOf(file, dir), packets)
			}
		}
	}
	for _, n := range prelude().Decls {
		if r.types[n.Name.Text] == nil {
			r.declareType(n, prelude())
		}
	}
	for _, d := range r.decls {
		if !d.kept {
			r.settle(d)
		}
		for _, h := range d.packets {
			h.Notes = r.withNotes(h.Notes, &d.slot)
		}
	}
}

func (r *resolver) declareType(n *syntax.Node, file *syntax.File) {
	name, l := n.Name.Text, r.headerLine(n, file)
	if isReserved(name) {
		r.errorf(l.namePlace(), "%s is part of the language, and cannot be declared", name).suggest("choose another name")
		return
	}
	d := r.types[name]
	if d == nil {
		d = r.keptDecls[n]
		if d == nil {
			d = &declaration{name: name, typ: &model.TypeHistory{Name: name, Slug: model.Slug(name), Prelude: file == prelude()}}
		}
		r.types[name], r.decls = d, append(r.decls, d)
	}
	d.add(l)
}

// headerLine returns the line with which a declaration starts.
func (r *resolver) headerLine(n *syntax.Node, file *syntax.File) *line {
	if d := r.keptDecls[n]; d != nil {
		return d.lines[slices.IndexFunc(d.lines, func(l *line) bool { return l.Node == n })]
	}
	return r.newLine(n, file)
}

func (d *declaration) add(l *line) {
	if !d.kept {
		d.lines = append(d.lines, l)
	}
}

func (r *resolver) declarePacket(n *syntax.Node, file *syntax.File, folder string, packets packetTable) {
	l, name, state := r.headerLine(n, file), n.Name.Text, r.stateOf(n, folder)
	if state == nil {
		r.strayPacket(l, folder)
	}
	if l.invalid { // it has no place among the packets, but its body can be checked
		r.decls = append(r.decls, &declaration{name: name, slot: slot{lines: []*line{l}}})
		return
	}
	header := headerKey{state, n.Expr.Text, name}
	d := packets.declarations[header]
	if d == nil {
		d = r.keptDecls[n]
		if d == nil {
			d = &declaration{name: name}
		}
		packets.declarations[header], r.decls = d, append(r.decls, d)
		for _, to := range receivers[header.direction] {
			key := packetKey{state, to, name}
			if packets.histories[key] == nil {
				packets.histories[key] = &model.PacketHistory{Name: name, Slug: model.Slug(name), State: state, To: to}
			}
			d.packets = append(d.packets, packets.histories[key])
		}
	}
	d.add(l)
}

func (r *resolver) strayPacket(l *line, folder string) {
	l.invalid = true
	states := r.stateNames()
	switch folder {
	case sharedFolder:
		r.errorf(l.namePlace(), "packet %s is in %s/, which is not a state", l.Name.Text, folder).suggest("move it out of that folder")
	case "":
		r.errorf(l.namePlace(), "packet %s is in no state's folder", l.Name.Text).suggest("move it into one of " + strings.Join(states, ", "))
	default:
		r.errorf(l.namePlace(), "folder %s is not among the states in protocol.toml", folder).suggest(source.Advise(folder, states))
	}
}

// settle applies the slot rule to a declaration and all that is in it. One version
// needs about half of them, so a skim leaves their bodies until they are needed.
func (r *resolver) settle(d *declaration) {
	r.joinHeaders(d)
	if d.isPacket() {
		d.life = r.findSteps(d)
	}
	d.bodyWaits = r.skimmed
	if !d.bodyWaits {
		r.settleBody(d)
	}
}

func (r *resolver) settleBody(d *declaration) {
	d.bodyWaits = false
	if d.isPacket() {
		r.plan(&d.slot, d.life)
		for _, l := range d.lines {
			r.checkDuring(l)
		}
	} else {
		r.plan(&d.slot, []period{r.always()})
		d.typ.Notes = r.withNotes(nil, &d.slot)
	}
	d.damaged = slices.ContainsFunc(d.lines, (*line).hasMistake)
}

// joinHeaders makes one slot of the lines that declare a name.
func (r *resolver) joinHeaders(d *declaration) {
	lines := d.lines
	// Files have no order, so only markers can order lines from several.
	if slices.ContainsFunc(lines, func(l *line) bool { return l.file != lines[0].file }) {
		slices.SortStableFunc(lines, func(a, b *line) int { return a.lo - b.lo })
	}
	d.lines = nil
	for _, l := range lines {
		r.extend(&d.slot, l)
	}
	if !r.skimmed {
		d.source = listing(lines)
	}
}

// findSteps gives a packet its IDs, and returns the versions in which it has one.
func (r *resolver) findSteps(d *declaration) (life []period) {
	for _, l := range d.lines {
		steps := r.idSteps(l, d)
		for i := range steps {
			steps[i].period = steps[i].within(l.period)
		}
		d.steps = append(d.steps, slices.DeleteFunc(steps, idStep.empty)...)
	}
	for _, step := range d.steps {
		if last := len(life) - 1; last >= 0 && life[last].hi == step.lo {
			life[last].hi = step.hi
		} else {
			life = append(life, step.period)
		}
	}
	if len(life) == 0 && !d.lines[0].invalid {
		r.errorf(d.lines[0].namePlace(), "packet %s exists in no version", d.name)
	}
	return life
}

func (r *resolver) idSteps(l *line, d *declaration) []idStep {
	steps := make([]idStep, 0, len(l.IDs))
	previous, present := -1, false
	for _, written := range l.IDs {
		v, known := r.version(written.Version, l.file)
		removed := written.ID.Is("None")
		switch {
		case !known:
			l.invalid = true
		case v <= previous:
			r.errorf(l.at(written.Version), "versions out of order: %s does not come after %s", r.key(v), r.key(previous))
			l.invalid = true
		case removed && !present && !l.invalid:
			r.errorf(l.at(written.ID), "cannot remove packet %s, which is not there in version %s", l.Name.Text, r.key(v))
			l.invalid = true
		case !removed && !l.invalid:
			r.checkAddress(l, written.ID, d.packets[0].State)
		}
		if v <= previous {
			continue
		}
		if present {
			steps[len(steps)-1].hi = v
		}
		previous, present = v, !removed
		if present {
			steps = append(steps, idStep{period{v, len(r.versions)}, int(written.ID.Int), written.ID.Text, l.at(written.ID)})
		}
	}
	if l.invalid {
		return nil
	}
	return steps
}

func (r *resolver) checkID(at place, id int64, state *model.State) {
	switch {
	case state.IDType == nil && id != 0:
		r.errorf(at, "packets here carry no ID, because id_type is None").suggest("write 0")
	case state.IDType != nil && (id < 0 || !fits(id, min(state.IDType.Number.Bits, 32), state.IDType.Number.Signed || state.IDType.Number.Bits >= 32)):
		r.errorf(at, "ID %d does not fit in %s", uint64(id), state.IDType.Name()).suggest("set id_type in protocol.toml")
	case id&state.HeaderMask() != 0:
		r.errorf(at, "ID %d has bits that belong to a field of the header", id).suggest("see header in protocol.toml")
	}
}

func fits(n int64, bits int, signed bool) bool {
	switch {
	case bits >= 64:
		return true
	case signed:
		return n>>(bits-1) == 0 || n>>(bits-1) == -1
	}
	return n>>bits == 0
}
