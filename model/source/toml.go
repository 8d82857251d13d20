package source

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

// DecodeTOML reads the file into a struct whose fields have toml tags. A key
// that the struct lacks is a mistake.
func (f *File) DecodeTOML(into any) []Diagnostic {
	err := toml.NewDecoder(strings.NewReader(f.Text)).DisallowUnknownFields().Decode(into)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		var list []Diagnostic
		for _, missing := range unknown.Errors {
			key := missing.Key()[len(missing.Key())-1]
			span, known := f.spanOf(&missing, len(key)), tomlKeys(reflect.TypeOf(into))
			mistake := f.Errorf(span, "unknown key %s", key).SuggestNearest(span, key, known)
			if !strings.HasPrefix(f.Text[span.Start:], key) { // it is quoted or dotted
				mistake.Fix = Fix{}
			}
			list = append(list, mistake)
		}
		return list
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		return []Diagnostic{f.explain(malformed)}
	}
	if err != nil {
		return []Diagnostic{f.Errorf(Span{}, "%s", strings.TrimPrefix(err.Error(), "toml: "))}
	}
	return nil
}

var wrongType = regexp.MustCompile(`^cannot decode TOML (.+?) into (?:struct field .+ of type )?(\[\]|\*?\w+)`)

// explain rewords the library's messages, which speak of Go types and of single
// bytes: a no-break space would be an "Â".
func (f *File) explain(err *toml.DecodeError) Diagnostic {
	span, message := f.spanOf(err, 1), strings.TrimPrefix(err.Error(), "toml: ")
	char, size := utf8.DecodeRuneInString(f.Text[span.Start:])
	span.End = span.Start + size
	advice := ""
	switch types := wrongType.FindStringSubmatch(message); {
	case types != nil:
		wanted := map[string]string{"string": "text in quotes", "int": "a whole number", "[]": "a list in [ ]"}[strings.TrimPrefix(types[2], "*")]
		message = "expected " + cmp.Or(wanted, "a table in { }") + ", not this " + types[1]
	case char >= utf8.RuneSelf && unicode.IsSpace(char):
		message, advice = fmt.Sprintf("unexpected space U+%04X", char), "retype it as a plain space"
	case strings.HasSuffix(message, "at start of value"):
		message, advice = fmt.Sprintf("a value cannot start with %q", char), `put text between straight quotes: "text"`
	case char >= utf8.RuneSelf && strings.Contains(message, "U+"):
		message = fmt.Sprintf("unexpected character %q", char)
	}
	return f.Errorf(span, "%s", message).Suggest(advice)
}

func (f *File) spanOf(err *toml.DecodeError, length int) Span {
	line, byteColumn := err.Position()
	start := min(f.Offset(line, 1)+byteColumn-1, len(f.Text))
	return Span{start, start + length}
}

// Find returns the span of the last place where the file holds text, or else
// its start. It places mistakes in decoded values, which have no positions.
func (f *File) Find(text string) Span {
	if at := strings.LastIndex(f.Text, text); at >= 0 {
		return Span{at, at + len(text)}
	}
	return Span{}
}

func tomlKeys(t reflect.Type) (keys []string) {
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice:
		return tomlKeys(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if key, _, _ := strings.Cut(field.Tag.Get("toml"), ","); key != "" {
				keys = append(append(keys, key), tomlKeys(field.Type)...)
			} else if field.Anonymous {
				keys = append(keys, tomlKeys(field.Type)...)
			}
		}
	}
	return keys
}
