package editor

import (
	"strings"

	"mcpdoc/model/codec"
)

// SetPresent takes the content of an optional value away, or gives it the
// content that it last had, or else the simplest.
func (e *Editor) SetPresent(path string, present bool) {
	e.restructure(path, func(value, fields located) (changes, error) {
		c := changes{}
		for _, optional := range append(trailingWith(value, fields, present), value) {
			if err := e.setPresent(c, optional.inner(), present); err != nil {
				return nil, err
			}
		}
		return c, nil
	})
}

func (e *Editor) setPresent(c changes, value located, present bool) error {
	if !present {
		c[value.path] = "null"
		return nil
	}
	if value.Kind() != codec.KindOptional {
		return nil // it has its content
	}
	json, err := e.codec.Default(e.scope.Version, value.Type().Underlying().Elem)
	if json == "null" { // NBT with no tag, which JSON cannot tell from an absent value
		json = `"{}"`
	}
	c[value.path] = json
	return err
}

// trailingWith lists the fields that come or go with a trailing one. It is
// present only if those before it are, and absent only if those after it are.
func trailingWith(value, fields located, present bool) (others []located) {
	if !value.Type().Underlying().Trailing {
		return nil
	}
	parent := fields
	if dot := strings.LastIndexByte(value.path, '.'); dot >= 0 {
		parent = fields.find(value.path[:dot]).inner()
	}
	passed := false
	for _, sibling := range parent.parts(0) {
		if sibling.path == value.path {
			passed = true
		} else if passed != present && sibling.Type().Underlying().Trailing {
			others = append(others, sibling)
		}
	}
	return others
}
