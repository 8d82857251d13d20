package jsontree

import (
	"reflect"
	"strconv"
	"strings"
)

// Append appends plain data as JSON: strings, integers, booleans, and slices,
// pointers and structs of those, whose fields have tags as for encoding/json.
// It is for the browser, where that package would add a twentieth to the download.
func Append(dst []byte, data any) []byte { return appendValue(dst, reflect.ValueOf(data)) }

func appendValue(dst []byte, v reflect.Value) []byte {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		return AppendString(dst, v.String())
	case kind == reflect.Bool:
		return strconv.AppendBool(dst, v.Bool())
	case v.CanInt():
		return strconv.AppendInt(dst, v.Int(), 10)
	case v.CanUint():
		return strconv.AppendUint(dst, v.Uint(), 10)
	case kind == reflect.Struct:
		return appendStruct(dst, v)
	case (kind == reflect.Pointer || kind == reflect.Slice) && v.IsNil():
		return append(dst, "null"...)
	case kind == reflect.Pointer:
		return appendValue(dst, v.Elem())
	case kind == reflect.Slice:
		return appendSlice(dst, v)
	}
	panic("a " + v.Type().String() + " is not plain data")
}

func appendSlice(dst []byte, v reflect.Value) []byte {
	dst = append(dst, '[')
	for i := range v.Len() {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = appendValue(dst, v.Index(i))
	}
	return append(dst, ']')
}

func appendStruct(dst []byte, v reflect.Value) []byte {
	dst = append(dst, '{')
	start := len(dst)
	for i := range v.NumField() {
		name, mayOmit := strings.CutSuffix(v.Type().Field(i).Tag.Get("json"), ",omitempty")
		field := v.Field(i)
		if name == "" {
			panic("a field of " + v.Type().String() + " has no name in JSON")
		}
		if mayOmit && (field.IsZero() || field.Kind() == reflect.Slice && field.Len() == 0) {
			continue
		}
		if len(dst) > start {
			dst = append(dst, ',')
		}
		dst = appendValue(append(AppendString(dst, name), ':'), field)
	}
	return append(dst, '}')
}
