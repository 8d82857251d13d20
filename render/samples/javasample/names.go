package javasample

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf16"

	"mcpdoc/model"
	"mcpdoc/render/samples/plan"
)

// A type's name starts with a capital and a variable's never does, so that no
// variable hides a type.
var style = plan.Style{Type: typeName, Variable: variableName, Constant: constantName, Reserved: isReserved}

func typeName(name string) string {
	if name[0] == '_' {
		return "Type" + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func variableName(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func constantName(name string) string {
	constant := strings.ToUpper(strings.ReplaceAll(model.Title(name), " ", "_"))
	if constant == "" || constant[0] < 'A' {
		return "_" + constant
	}
	return constant
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

var keywords = setOf(`
	_ abstract assert boolean break byte case catch char class const continue default do double else
	enum extends false final finally float for goto if implements import instanceof int interface long
	native new null package private protected public return short static strictfp
	super switch synchronized this throw throws transient true try void volatile while`)

// reserved holds what a record's component may not be called, and the names
// that the samples and the lines for plugins use.
var reserved = sync.OnceValue(func() map[string]bool {
	set := setOf(`
		permits record sealed var yield clone finalize getClass hashCode notify notifyAll toString wait
		in out ID toBytes wireTag ` + LibraryClass + `
		ArrayList Arrays BitSet Boolean Byte ByteArrayInputStream ByteArrayOutputStream ByteBuf ByteBufUtil
		DataInputStream DataOutputStream Double EOFException Float GZIPInputStream GZIPOutputStream HexFormat
		IOException IllegalArgumentException Integer LinkedHashMap List Long Map Math Object Optional Pattern
		PushbackInputStream Short StandardCharsets String StringBuilder UUID UncheckedIOException Unpooled
		Bukkit Exception LoginPhaseConnection MinecraftChannelIdentifier PlayerConfigurationConnection PlayerConnection
		PluginMessageListener`)
	for name := range writtenHelpers()[Streams] {
		set[name] = true
	}
	for name := range writtenHelpers()[Netty] {
		set[name] = true
	}
	return set
})

func isReserved(name string) bool { return keywords[name] || reserved()[name] || isMadeHelper(name) }

func names(variables []*plan.Variable) string {
	list := make([]string, len(variables))
	for i, v := range variables {
		list[i] = v.Name
	}
	return join(list)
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
