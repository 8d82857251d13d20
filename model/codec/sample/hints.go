package sample

import (
	"slices"

	"mcpdoc/model"
)

// hint holds the values of a field that make a difference to what follows it.
type hint struct {
	numbers []int64
	texts   []string
	masked  bool       // its bits are tested
	tagOf   *model.Def // it selects a Body
}

func (h *hint) tests(m *model.Member) bool {
	return h != nil && (slices.Contains(h.numbers, m.Value) || slices.Contains(h.texts, m.String))
}

// hints finds them in conditions, also through paths and parameters.
type hints struct {
	of      map[*model.Field]*hint
	learned map[*model.Def]bool
}

func newHints() *hints {
	return &hints{of: map[*model.Field]*hint{}, learned: map[*model.Def]bool{}}
}

func (h *hints) learn(def *model.Def) {
	if h.learned[def] {
		return
	}
	h.learned[def] = true
	if def.Base != nil {
		h.inType(def.Base, nil)
	}
	h.inItems(def.Items, slices.AppendSeq(slices.Clone(def.Params), model.Fields(def.Items)))
	for _, m := range def.Members {
		h.inItems(m.Body, slices.Collect(model.Fields(m.Body)))
	}
}

func (h *hints) inItems(items []model.Item, visible []*model.Field) {
	for _, item := range items {
		if b := item.Branch; b != nil {
			h.inCondition(b.If, visible)
			h.inItems(b.Then, visible)
			h.inItems(b.Else, visible)
		} else {
			h.inType(item.Field.Type, visible)
		}
	}
}

func (h *hints) inType(t *model.Type, visible []*model.Field) {
	if t.Elem != nil {
		h.inType(t.Elem, visible)
	}
	if t.Def != nil {
		h.learn(t.Def)
	}
	for i, arg := range t.Args {
		for _, into := range h.targets(arg, visible) {
			if t.Kind == model.KindBody {
				into.tagOf = t.Def
				for _, m := range t.Def.Members {
					if m.String != "" {
						into.texts = append(into.texts, m.String)
					} else if m.CatchAll {
						into.texts = append(into.texts, "another")
					}
				}
			} else if from := h.of[t.Def.Params[i]]; from != nil && from != into {
				into.numbers, into.texts = union(into.numbers, from.numbers), union(into.texts, from.texts)
				into.masked = into.masked || from.masked
				if from.tagOf != nil {
					into.tagOf = from.tagOf
				}
			}
		}
	}
}

// union keeps a list from doubling each time that a parameter is passed on twice.
func union[T comparable](into, from []T) []T {
	known := len(into)
	for _, value := range from {
		if !slices.Contains(into[:known], value) {
			into = append(into, value)
		}
	}
	return into
}

func (h *hints) inCondition(e *model.Expr, visible []*model.Field) {
	for _, into := range h.targets(e, visible) {
		into.numbers = append(into.numbers, 0, 1)
	}
	for _, subject := range e.Args {
		h.inCondition(subject, visible)
		for subject.Op == model.OpMask {
			subject = subject.Args[0]
		}
		for _, into := range h.targets(subject, visible) {
			into.add(e)
		}
	}
}

// add takes the constants that an operation holds a field against.
func (h *hint) add(e *model.Expr) {
	h.masked = h.masked || e.Op == model.OpMask
	for _, arg := range e.Args {
		switch {
		case arg.Op == model.OpString:
			h.texts = append(h.texts, arg.Text)
		case arg.Op != model.OpInt:
		case model.OpLt <= e.Op && e.Op <= model.OpGe:
			h.numbers = append(h.numbers, arg.Int-1, arg.Int, arg.Int+1)
		default:
			h.numbers = append(h.numbers, arg.Int, arg.Int)
		}
	}
}

// targets returns the hints of the fields that an expression can be.
func (h *hints) targets(e *model.Expr, visible []*model.Field) (found []*hint) {
	if e.Op != model.OpField {
		return nil
	}
	for _, field := range visible {
		switch {
		case field.Name != e.Path[0], len(e.Path) > 1 && field.Type.Underlying().Def == nil:
		case len(e.Path) > 1:
			inner := slices.Collect(model.Fields(field.Type.Underlying().Def.Items))
			found = append(found, h.targets(&model.Expr{Op: model.OpField, Path: e.Path[1:]}, inner)...)
		default:
			if h.of[field] == nil {
				h.of[field] = new(hint)
			}
			found = append(found, h.of[field])
		}
	}
	return found
}
