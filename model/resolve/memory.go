package resolve

import (
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/resolve/internal/reach"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// A load after an edit runs every phase, but keeps the declarations, layouts,
// registries and legends that are not outdated, and the phases pass over those.
// The old and the new protocol then share them, which is safe because they never
// change, and lead to no version or packet.
//
// Three rules make the result that of a load from nothing:
//
//   - Only a protocol without mistakes is remembered. What is kept has therefore
//     passed its checks, and the rest is resolved, and reported, in its usual order.
//   - A type depends on its users in one way: it exists in the versions in which a
//     packet needs it, and its fields are dated by those. If they turn out to have
//     changed, the load starts again without that type.
//   - Near a limit, and for a condition that cannot hold, the outcome depends on the
//     order of all the work. The load then starts again with nothing.

// memory is what a load without mistakes leaves for those after it.
type memory struct {
	setting    setting
	files      []*parsed
	decls      []*declaration
	layouts    []*defInfo
	findings   reach.Findings
	registries map[string]*registry
	legends    []*model.Legend
	// The next load adds its work to spent. Otherwise a protocol that is over a limit
	// would pass, as the kept parts cost nothing. The sum grows with each edit, until
	// it reaches a limit and a load from nothing counts afresh.
	spent budget
}

// setting is what every declaration depends on, so nothing is kept when it changes.
// The versions and the states may come from the definitions instead of protocol.toml.
type setting struct {
	manifest         *source.File
	versions, states []string
}

func (r *resolver) setting() setting {
	s := setting{manifest: r.manifest.file, states: r.stateNames()}
	for _, v := range r.versions {
		s.versions = append(s.versions, v.Key())
	}
	return s
}

func (s setting) equals(other setting) bool {
	return s.manifest == other.manifest && slices.Equal(s.versions, other.versions) && slices.Equal(s.states, other.states)
}

// carriedOver is what a resolver has from an earlier load.
type carriedOver struct {
	earlier       *memory // nil if it starts from nothing
	knownOutdated []topic // though their text does not show it
	usedMemory    bool

	keptDecls      map[*syntax.Node]*declaration // by each of their headers
	keptLayouts    []*defInfo
	keptRegistries map[string]*registry
	keptLegends    map[string]*model.Legend

	wronglyKept []topic // the kept types that are now needed in other versions
}

// recall takes over what is still true of the earlier load.
func (r *resolver) recall() {
	m := r.earlier
	if m == nil || !m.setting.equals(r.setting()) {
		return
	}
	r.usedMemory = true
	r.findings = m.findings
	r.work, r.parts = m.spent.work, m.spent.parts
	outdated := outdatedTopics(m.files, r.parsedFiles(), r.knownOutdated)
	r.keepDeclarations(m, outdated)
	r.keepRegistriesAndLegends(m, outdated)
}

func (r *resolver) keepDeclarations(m *memory, outdated map[topic]bool) {
	r.keptDecls = make(map[*syntax.Node]*declaration, len(m.decls))
	for _, d := range m.decls {
		if !outdated[topicOf(d.lines[0].Node)] {
			r.keepDeclaration(d)
		}
	}
}

// keepLayouts keeps those of the kept declarations. It touches nothing but layouts,
// which no phase before publish looks at, so it can run beside those.
func (r *resolver) keepLayouts() {
	if !r.usedMemory {
		return
	}
	m := r.earlier
	r.defs, r.infos = make(map[defKey]*defInfo, len(m.layouts)), make(map[*model.Def]*defInfo, len(m.layouts))
	for _, info := range m.layouts {
		// An instance of a generic type is kept through its users, as it also rests on its arguments.
		if info.TypeArgs == nil && r.keptDecls[info.line.Node] != nil {
			r.keepLayout(info)
		}
	}
}

func (r *resolver) keepRegistriesAndLegends(m *memory, outdated map[topic]bool) {
	r.keptRegistries, r.keptLegends = map[string]*registry{}, map[string]*model.Legend{}
	for name, reg := range m.registries {
		if !outdated[topic{syntax.Registry, name}] {
			r.keptRegistries[name] = reg
		}
	}
	for _, legend := range m.legends {
		if !outdated[topic{syntax.Legend, legend.Name}] {
			r.keptLegends[legend.Name] = legend
		}
	}
}

func (r *resolver) parsedFiles() []*parsed { return append(slices.Clip(r.parsed), parsedPrelude()) }

func (r *resolver) keepDeclaration(d *declaration) {
	d.kept, d.placement = true, placement{}
	for _, l := range d.lines {
		r.keptDecls[l.Node] = d
	}
}

// keepLayout keeps a layout and all that it uses.
func (r *resolver) keepLayout(info *defInfo) {
	if r.infos[info.Def] != nil {
		return
	}
	info.filedIn = period{}
	r.defs[info.key], r.infos[info.Def] = info, info
	r.keptLayouts = append(r.keptLayouts, info)
	for _, used := range info.uses {
		r.keepLayout(used)
	}
}

// layouts lists those that were kept and those that were made.
func (r *resolver) layouts() []*defInfo { return slices.Concat(r.keptLayouts, r.made) }

// mayDependOnOrder reports whether a load from nothing, which does more work and in
// another order, could report other mistakes.
func (r *resolver) mayDependOnOrder() bool {
	// Whether a long chain of types is too deep depends on the end at which it is entered.
	isTall := func(info *defInfo) bool { return info.height > syntax.MaxDepth }
	reachedLimit := r.gaveUp || r.wentTooDeep || r.work > maxWork // checkNesting stops there in silence
	return reachedLimit || r.hasDoubtfulCondition || slices.ContainsFunc(r.made, isTall)
}

// canBeRemembered reports whether later loads may keep parts of this one.
func (r *resolver) canBeRemembered() bool {
	// A mod takes the game's registries while its layouts are made, which a kept one is not.
	borrows := r.lender != nil
	// A later load could not tell whether a layout that no version lists is still needed.
	isUnlisted := func(info *defInfo) bool { return info.filedIn.empty() }
	return len(r.mistakes) == 0 && !borrows && !r.mayDependOnOrder() && !slices.ContainsFunc(r.made, isUnlisted)
}

func (r *resolver) remember() *memory {
	for _, info := range r.made {
		info.scaffolding = scaffolding{} // or it would keep this whole load in memory
	}
	return &memory{
		setting: r.setting(), files: r.parsedFiles(), decls: r.decls, layouts: r.layouts(), findings: r.findings,
		registries: r.registries, legends: r.protocol.Legends.All(), spent: r.budget,
	}
}
