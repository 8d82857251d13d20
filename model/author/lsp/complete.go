package lsp

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// choice is a word that can stand at the cursor.
type choice struct {
	word, detail, doc string
	kind              protocol.CompletionItemKind
}

// Completion lists all that fits the place, the likeliest first. The editor narrows it down.
func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	q, items := s.about(params.TextDocument), protocol.CompletionItemSlice{}
	if q == nil || !q.isDefinition() {
		return items, nil
	}
	c := newCursor(q.indexOf(q.File), q.File, q.offset(params.Position))
	choices, offered := c.choices(), map[string]bool{}
	for i, choice := range choices {
		if offered[choice.word] {
			continue
		}
		offered[choice.word] = true
		item := protocol.CompletionItem{
			Label: choice.word, Kind: choice.kind, Detail: protocol.NewOptional(choice.detail),
			SortText: protocol.NewOptional(fmt.Sprintf("%06d", i)), TextEdit: new(q.edit(source.Fix{Span: c.word, Text: choice.word})),
		}
		if choice.doc != "" {
			item.Documentation = markdown(choice.doc)
		}
		items = append(items, item)
	}
	return items, nil
}

// What the line has before the word.
var (
	marker       = regexp.MustCompile(`^\([\d.<]*\)\s*`)
	inMarker     = regexp.MustCompile(`(?:^|,\s*)\((?:(?:\d+(?:\.\d+)*)?\.\.<)?((?:\d+\.)*)$`)
	inHeader     = regexp.MustCompile(`^(?:\w+\(|(?:\w+\(|->)[^)]*->|->)\s*((?:\d+\.)*)$`)
	afterHeader  = regexp.MustCompile(`\)\s*->\s*$`)
	afterArrow   = regexp.MustCompile(`->\s*$`)
	inDirective  = regexp.MustCompile(`^!(\w+)\s+(.*)$`)
	inComment    = regexp.MustCompile(`^(?:[^"#]|"[^"]*")*(#.*)$`)
	inLink       = regexp.MustCompile(`(?:^|\W)\[$`)
	afterOf      = regexp.MustCompile(`\sof\s+$|->\s*(?:States|Legend)\[(?:\w+,\s*)*$`)
	afterDot     = regexp.MustCompile(`([A-Za-z_][\w.]*)\.$`)
	afterCompare = regexp.MustCompile(`([\w.]+)\s*(?:==|!=|&|in\s*\{[^}]*)\s*$`)
	afterType    = regexp.MustCompile(`(?::|->).*[\w\]] $`)
	inPacketType = regexp.MustCompile(`\bPacket\[[^\]]*$`)
	inString     = regexp.MustCompile(`^(?:[^"]|"[^"]*")*"[^"]*$`)
)

func (c *cursor) choices() []choice {
	line := marker.ReplaceAllString(c.before, "")
	if match := inDirective.FindStringSubmatch(line); match != nil {
		return c.inDirective(match[1], match[2])
	}
	if parent := c.parent(); parent.Kind == syntax.Directive && parent.Span.End >= c.word.Start {
		return c.inDirective(parent.Name.Text, c.file.Text[parent.Text.Span.Start:c.word.Start])
	}
	if match := inComment.FindStringSubmatch(line); match != nil {
		if strings.HasPrefix(match[1], "##") {
			return c.inMarkdown()
		}
		return nil
	}
	for _, place := range []*regexp.Regexp{inMarker, inHeader} {
		if match := place.FindStringSubmatch(c.before); match != nil {
			c.word.Start -= len(match[1]) // a release has dots
			return c.versions()
		}
	}
	switch {
	case inString.MatchString(line):
		return nil
	case line == "!":
		return keywords(resolve.DirectivesUnder(c.parent().Kind)...)
	case line == "...":
		return symbols(slices.DeleteFunc(c.all(resolve.TypeSymbol), func(s *resolve.Symbol) bool { return len(s.Fields()) == 0 }))
	case afterHeader.MatchString(line):
		return keywords(syntax.Directions...)
	case afterOf.MatchString(line):
		return symbols(c.all(resolve.RegistrySymbol))
	case len(c.blocks) > 0 && (c.blocks[0].Kind == syntax.Registry || c.blocks[0].Kind == syntax.Legend):
		return c.inRegistry(line)
	}
	return c.inLayout(line)
}

var wordsInBrackets = []string{"signed", "unsigned", "big", "little", "varint", "zigzag", "spanning", "except", "only", "len", "ones", "max"}

func (c *cursor) inLayout(line string) []choice {
	if match := afterDot.FindStringSubmatch(line); match != nil {
		if c.Find(resolve.RegistrySymbol, match[1]) != nil && strings.HasSuffix(line, " of "+match[0]) {
			return keywords(strings.TrimPrefix(model.LegendValue, "."))
		}
		t := c.follow(match[1])
		return symbols(t.Fields(), childrenOf(t, resolve.MemberSymbol))
	}
	var members []*resolve.Symbol
	if match := afterCompare.FindStringSubmatch(line); match != nil {
		members = childrenOf(c.follow(match[1]), resolve.MemberSymbol)
	}
	switch {
	case strings.HasPrefix(line, "@"):
		return slices.Concat(symbols(members, c.values()), keywords("else", "if", "not", "and", "or", "in", "len", "true", "false"))
	case inPacketType.MatchString(line):
		return slices.Concat(symbols(c.all(resolve.StateSymbol)), keywords("Client", "Server"))
	case strings.Count(line, "[") > strings.Count(line, "]"):
		return slices.Concat(symbols(c.values()), c.types(), keywords(model.Encodings...), keywords(wordsInBrackets...))
	case afterArrow.MatchString(line):
		return slices.Concat(keywords(syntax.Forms...), keywords(syntax.RegistryForms...), keywords(syntax.LegendForm), c.types(), keywords("None"))
	case strings.HasSuffix(line, " as "):
		return c.types()
	case afterType.MatchString(line):
		return keywords("of", "as")
	case len(c.blocks) > 0 && strings.HasSuffix(strings.TrimSpace(line), ":"):
		return slices.Concat(c.types(), keywords("None"))
	case line == "" && c.before != "": // after a marker, an earlier field or member may change
		owner := c.owner(resolve.PacketSymbol, resolve.TypeSymbol, resolve.MemberSymbol)
		return symbols(ofKind(c.values(), resolve.FieldSymbol), childrenOf(owner, resolve.MemberSymbol))
	}
	return nil
}

// inRegistry offers the entries that states are for, or the types of a legend's rows.
func (c *cursor) inRegistry(line string) []choice {
	owner := c.owner(resolve.RegistrySymbol)
	hasColon := strings.Contains(line, ":")
	switch {
	case c.blocks[0].Kind == syntax.Legend && hasColon:
		return slices.Concat(symbols(childrenOf(owner.Type, resolve.MemberSymbol)), keywords("Flags"))
	case c.blocks[0].Kind == syntax.Registry && !hasColon:
		return c.entries(owner)
	}
	return nil
}

// entries lists those of the registries that another, or a legend, is about.
func (c *cursor) entries(owner *resolve.Symbol) (found []choice) {
	for _, registry := range owner.About {
		found = append(found, symbols(childrenOf(registry, resolve.EntrySymbol))...)
	}
	return found
}

func (c *cursor) inDirective(name, text string) []choice {
	switch name {
	case "note", "unknown":
		return c.inMarkdown()
	case "sent":
		return symbols(c.all(resolve.PacketSymbol))
	case "types":
		return symbols(slices.DeleteFunc(c.all(resolve.TypeSymbol), func(s *resolve.Symbol) bool { return len(childrenOf(s, resolve.MemberSymbol)) == 0 }))
	case "extends":
		return symbols(childrenOf(c.owner(resolve.RegistrySymbol), resolve.ClassSymbol))
	case "for":
		return c.entries(c.owner(resolve.RegistrySymbol))
	case "during":
		return keywords("play", "configuration", "login")
	case "effect":
		return c.inEffect(strings.Fields(text))
	case "example":
		return inJSON(c.owner(resolve.PacketSymbol), text)
	case "default":
		return inJSON(c.owner(resolve.FieldSymbol), text)
	}
	return nil
}

// inEffect offers what can follow some words of an !effect line.
func (c *cursor) inEffect(typed []string) (found []choice) {
	fields := c.owner(resolve.PacketSymbol).Fields()
	for _, next := range resolve.EffectWordsAfter(typed) {
		switch next {
		case "STATE":
			found = append(found, symbols(c.all(resolve.StateSymbol))...)
		case "FIELD", "NUMBER", "ENTRIES", "TYPE":
			found = append(found, symbols(fields)...)
		case "MEMBER": // after "FIELD is"
			found = append(found, symbols(childrenOf(typeAt(typed[len(typed)-2], fields), resolve.MemberSymbol))...)
		case strings.ToLower(next):
			found = append(found, keywords(next)...)
		}
	}
	return found
}

var jsonToken = regexp.MustCompile(`"((?:[^"\\]|\\.)*)"\s*:|"(?:[^"\\]|\\.)*"|[{}\[\],]`)

// inJSON offers the keys and names that can follow the start of a value of a packet or a field.
func inJSON(owner *resolve.Symbol, text string) []choice {
	if !inString.MatchString(text) {
		return nil
	}
	type bracket struct {
		holder   *resolve.Symbol
		isObject bool
	}
	var open []bracket
	current, isKey := owner, false
	for _, match := range jsonToken.FindAllStringSubmatch(text, -1) {
		switch token := match[0]; {
		case token == "{" || token == "[":
			open, isKey = append(open, bracket{current, token == "{"}), token == "{"
		case len(open) == 0:
		case token == "}" || token == "]":
			open = open[:len(open)-1]
		case token == ",":
			current, isKey = open[len(open)-1].holder, open[len(open)-1].isObject
		case strings.HasSuffix(token, ":"):
			keys := keysOf(open[len(open)-1].holder)
			current, isKey = &resolve.Symbol{}, false
			if i := slices.IndexFunc(keys, func(s *resolve.Symbol) bool { return s.Name == match[1] }); i >= 0 {
				current = keys[i]
			}
		}
	}
	if isKey {
		return symbols(keysOf(current))
	}
	return symbols(childrenOf(current.Underlying(), resolve.MemberSymbol))
}

func keysOf(s *resolve.Symbol) []*resolve.Symbol {
	return append(s.Underlying().Fields(), childrenOf(s.Underlying(), resolve.MemberSymbol)...)
}

func (c *cursor) inMarkdown() []choice {
	if !inLink.MatchString(c.before) {
		return nil
	}
	return slices.Concat(symbols(c.all(resolve.PacketSymbol)), c.types(), symbols(c.all(resolve.RegistrySymbol)))
}

func (c *cursor) types() []choice {
	found := symbols(childrenOf(c.owner(resolve.TypeSymbol), resolve.TypeParamSymbol), c.all(resolve.TypeSymbol))
	for _, entry := range builtin.All() {
		found = append(found, choice{entry.Name, "built in", entry.Description, protocol.CompletionItemKindClass})
	}
	return found
}

// versions lists the newest first.
func (c *cursor) versions() (found []choice) {
	for _, s := range slices.Backward(c.all(resolve.VersionSymbol)) {
		found = append(found, choice{word: s.Name, detail: s.Doc, kind: protocol.CompletionItemKindConstant})
	}
	return found
}

var itemKinds = map[resolve.SymbolKind]protocol.CompletionItemKind{
	resolve.PacketSymbol:     protocol.CompletionItemKindEvent,
	resolve.TypeSymbol:       protocol.CompletionItemKindStruct,
	resolve.FieldSymbol:      protocol.CompletionItemKindField,
	resolve.MemberSymbol:     protocol.CompletionItemKindEnumMember,
	resolve.TypeParamSymbol:  protocol.CompletionItemKindTypeParameter,
	resolve.ValueParamSymbol: protocol.CompletionItemKindVariable,
	resolve.StateSymbol:      protocol.CompletionItemKindFolder,
	resolve.RegistrySymbol:   protocol.CompletionItemKindModule,
	resolve.EntrySymbol:      protocol.CompletionItemKindValue,
	resolve.ClassSymbol:      protocol.CompletionItemKindClass,
}

func symbols(lists ...[]*resolve.Symbol) (found []choice) {
	for _, s := range slices.Concat(lists...) {
		detail := ""
		if last := len(s.Declarations) - 1; last >= 0 && s.Kind != resolve.PacketSymbol { // whose header is long
			detail = s.Declarations[last].File.Slice(s.Declarations[last].Line)
		}
		found = append(found, choice{s.Name, detail, s.Doc, itemKinds[s.Kind]})
	}
	return found
}

func keywords(words ...string) (found []choice) {
	for _, word := range words {
		found = append(found, choice{word: word, kind: protocol.CompletionItemKindKeyword})
	}
	return found
}
