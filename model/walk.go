package model

// Walk calls visit for each type that a declaration is written with, in wire
// order. Where visit returns true, the walk enters the type: the brackets of a
// built-in, or the declaration of a declared type. It enters each declaration
// once, as types may contain each other. Type arguments are always visited.
func Walk(def *Def, visit func(t *Type) (enter bool)) {
	w := walker{visit: visit, start: def}
	w.def(def)
}

// WalkInside is [Walk] that also enters the readings of bytes.
func WalkInside(def *Def, visit func(t *Type) (enter bool)) {
	w := walker{visit: visit, start: def, readings: true}
	w.def(def)
}

// Walk is [Walk] for one type, which is the first that it visits.
func (t *Type) Walk(visit func(t *Type) (enter bool)) {
	w := walker{visit: visit}
	w.typ(t)
}

type walker struct {
	visit    func(*Type) bool
	start    *Def
	entered  map[*Def]bool
	readings bool
}

func (w *walker) def(def *Def) {
	if def.Base != nil {
		w.typ(def.Base)
	}
	for _, param := range def.Params {
		w.typ(param.Type)
	}
	w.items(def.Items)
	for _, member := range def.Members {
		w.items(member.Body)
	}
}

func (w *walker) items(items []Item) {
	for field := range Fields(items) {
		w.typ(field.Type)
	}
}

func (w *walker) typ(t *Type) {
	enter := w.visit(t)
	for _, arg := range t.Written {
		if enter && arg.Type != nil {
			w.typ(arg.Type)
		}
	}
	if enter && w.readings && t.Reading != nil && t.Reading.As != nil {
		w.typ(t.Reading.As)
	}
	if t.Kind != KindNamed {
		return
	}
	for _, arg := range t.Def.TypeArgs {
		w.typ(arg)
	}
	if enter && t.Def != w.start && !w.entered[t.Def] {
		if w.entered == nil {
			w.entered = map[*Def]bool{}
		}
		w.entered[t.Def] = true
		w.def(t.Def)
	}
}
