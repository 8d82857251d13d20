package javasample

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"

	"mcpdoc/model"
)

// reserved holds Java's keywords, what a record's component may not be called,
// and the names that the samples themselves use.
var reserved = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`
		_ abstract assert boolean break byte case catch char class const continue default do double else
		enum extends false final finally float for goto if implements import instanceof int interface long
		native new null package permits private protected public record return sealed short static strictfp
		super switch synchronized this throw throws transient true try var void volatile while yield
		clone finalize getClass hashCode notify notifyAll toString wait
		in out ID toBytes wireTag
		ArrayList Boolean Bukkit ByteArrayInputStream ByteArrayOutputStream DataInputStream DataOutputStream
		Double EOFException Float IOException Integer List Long Math Object Optional StandardCharsets String
		UUID UncheckedIOException`) {
		set[word] = true
	}
	for _, h := range helpers {
		set[h.name] = true
	}
	return set
}()

// names is the identifiers in use in one scope.
type names map[string]bool

// take returns wanted, or failing that a free name like it.
func (n names) take(wanted string) string {
	if reserved[wanted] {
		wanted += "_"
	}
	name := wanted
	for i := 2; n[name]; i++ {
		name = wanted + strconv.Itoa(i)
	}
	n[name] = true
	return name
}

// typeName starts with a capital and fieldName never does, so that no variable hides a type.
func typeName(name string) string {
	if name[0] == '_' {
		return "Type" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func fieldName(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func constantName(name string) string {
	constant := strings.ToUpper(strings.ReplaceAll(model.Slug(name), "-", "_"))
	if constant == "" || constant[0] < 'A' {
		return "_" + constant
	}
	return constant
}

// quote spells a Java string in ASCII, so that it survives any source encoding.
func quote(text string) string {
	var out strings.Builder
	for _, unit := range utf16.Encode([]rune(text)) {
		switch {
		case unit == '"' || unit == '\\':
			out.WriteString(`\` + string(rune(unit)))
		case unit < ' ':
			fmt.Fprintf(&out, `\%03o`, unit) // Java would read \u000a as the end of the line
		case unit > '~':
			fmt.Fprintf(&out, `\u%04x`, unit)
		default:
			out.WriteRune(rune(unit))
		}
	}
	return `"` + out.String() + `"`
}
