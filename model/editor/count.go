package editor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// maxGrowth is the most elements or bytes that typing a count may add.
const maxGrowth = 1 << 16

// A count can be a field, which may count several lists and be passed down to
// other structs as an argument. The codec corrects a count from its list, but all
// the lists of one count must first be made equally long. This file finds them.

// names turns the names that the counts of one struct use into paths.
type names struct {
	prefix string            // of its fields' paths
	passed map[string]string // the path of the field that each parameter stands for, if any
}

func (n names) pathOf(field []string) string {
	if path, isParameter := n.passed[field[0]]; isParameter {
		return path
	}
	return n.prefix + strings.Join(field, ".")
}

// inside returns the names that the parts of a value see.
func (n names) inside(value located) names {
	if value.Kind() == codec.KindList {
		return n
	}
	inner, t := names{value.holder().path + ".", map[string]string{}}, value.Type().Underlying()
	if t.Kind == model.KindNamed {
		for i, arg := range t.Args {
			name := t.Def.Params[i].Name
			inner.passed[name] = ""
			if arg.Op == model.OpField {
				inner.passed[name] = n.pathOf(arg.Path)
			}
		}
	}
	return inner
}

// countedValue is a list or bytes whose length follows from one field.
type countedValue struct {
	located
	count         string // the field's path
	scale, offset int64
}

// appendCounted lists what is counted inside a value, innermost first. To spare
// a walk of the whole packet, it keeps to what can share a count with a path.
func (n names) appendCounted(list []countedValue, outer located, near string) []countedValue {
	if outer.Kind() == codec.KindList && !readsFields(outer.Type().Underlying().Elem) && !within(near, outer.path) {
		return list
	}
	for _, part := range outer.parts(0) {
		part = part.inner()
		if part.Type() == nil {
			break
		}
		t := part.Type().Underlying()
		if part.Len() > 0 && (readsFields(t) || within(near, part.path)) {
			list = n.inside(part).appendCounted(list, part, near)
		}
		if line, isLinear := t.Count.Linear(); isLinear && isCounted(part) && t.Separator == "" {
			list = append(list, countedValue{part, n.pathOf(line.Field.Path), line.Scale, line.Offset})
		}
	}
	return list
}

// growsByOne reports whether a list can have one element more. One that several
// fields count follows those fields instead.
func growsByOne(count *model.Count) bool {
	line, _ := count.Linear()
	return count.Ending != model.Fixed && !followsFields(count) && line.Scale <= 1
}

func followsFields(count *model.Count) bool {
	_, isLinear := count.Linear()
	return count != nil && count.Ending == model.Computed && !isLinear
}

func readsFields(t *model.Type) bool {
	return t != nil && (len(t.Args) > 0 || t.Count != nil && t.Count.Expr != nil || readsFields(t.Elem))
}

func isCounted(value located) bool {
	return value.Kind() == codec.KindList || value.Kind() == codec.KindBytes
}

// resizeCounted makes what a field counts as long as its new value says.
func (c changes) resizeCounted(fields located, path string, count int64) error {
	for _, value := range (names{}).appendCounted(nil, fields, path) {
		if value.count != path {
			continue
		}
		old, length := max(value.Len(), len(value.Bytes())), max(0, min(count, model.Unbounded)*value.scale+value.offset)
		if length > int64(old+maxGrowth) {
			return fmt.Errorf("the form adds at most %d to %s at a time", maxGrowth, value.path)
		}
		c.splice(value.located, min(old, int(length)), max(0, old-int(length)), max(0, int(length)-old))
	}
	return nil
}

// spliceAll changes a list, the field that counts it, and all else that this counts.
func spliceAll(fields, list located, index, removed, added int) changes {
	list = list.inner()
	c, all := changes{}, names{}.appendCounted(nil, fields, list.path)
	own := slices.IndexFunc(all, func(value countedValue) bool { return value.path == list.path && value.count != "" })
	if own < 0 {
		c.splice(list, index, removed, added)
		return c
	}
	c[all[own].count] = strconv.FormatInt(int64(list.Len()+added-removed)-all[own].offset, 10)
	for _, value := range all {
		if value.count == all[own].count && value.scale == 1 {
			c.splice(value.located, index, removed, added)
		}
	}
	return c
}

// splice takes elements out of a list or bytes at an index, and adds new ones at its end.
func (c changes) splice(value located, index, removed, added int) {
	if data := value.Bytes(); value.Kind() == codec.KindBytes {
		c[value.path] = bytesJSON(slices.Concat(data[:min(index, len(data))], data[min(index+removed, len(data)):], make([]byte, added)))
		return
	}
	json, nested := []byte{'['}, readsFields(value.Type().Underlying().Elem)
	for i, element := range value.parts(0) {
		switch {
		case index <= i && i < index+removed:
		case nested:
			json = append(c.appendJSON(json, element), ',')
		default:
			json = append(element.AppendJSON(json), ',')
		}
	}
	c[value.path] = strings.TrimSuffix(string(json)+strings.Repeat("null,", added), ",") + "]"
}
