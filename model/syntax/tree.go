// Package syntax parses definitions into trees with positions, and prints
// trees in the canonical form. It gives no meaning to names or versions.
//
// The language is made of lines, and indentation groups them into blocks. What
// a line may be depends on the block that it is in: "Flying" is a member under
// an enum, and a mistake under a struct. So the parser reads one line at a
// time, and each line says what may stand under it. There is no list of tokens,
// because descriptions and the text of a "!" line are not made of them.
//
// Files are parsed while they are being typed. A mistake therefore costs only
// its line: the node is kept and marked as broken, and the next line is read as
// usual. The tree also keeps comments and blank lines, so that [Format] loses
// nothing.
package syntax

import (
	"strconv"
	"strings"

	"mcpdoc/model/source"
)

// MaxDepth is how deeply blocks and brackets may nest.
const MaxDepth = 32

// File is a parsed definition file.
type File struct {
	Source *source.File
	Decls  []*Node

	// What mistakes have kept out of the tree, so that a later phase need not
	// report its absence as a further mistake.
	Unread   []Word // the names in broken lines, and in the blocks that were skipped under them
	LostType bool   // a broken line may have declared a type, whose name is not known
}

// Kind says what a line is.
type Kind uint8

// The kinds of line, with the fields of [Node] that each uses.
const (
	Invalid   Kind = iota // a line too broken to tell
	Packet                // Name(IDs) -> Expr: Body
	Type                  // Name[Params] -> Expr, or Name[Params] -> Expr: Body
	Field                 // Name: Expr
	Member                // {Tag} Name, {Tag} Name: Expr, or {Tag} Name: Body
	If                    // @ Expr: Body, or with ElseIf, @ else if Expr: Body
	Else                  // @ else: Body
	Versions              // Marker: Body
	Splice                // ...Name
	Directive             // !Name Text
	Empty                 // None
	Registry              // Name -> Expr: Body
	Entry                 // {Tag} Name, or Name: Body
	Property              // Name: Values
	Legend                // Name -> Expr: Body
	Class                 // Name: Body
	Remark                // only the comments in Before, at the end of a block
)

// Node is a line, or one member of a line of members, with the block under it.
type Node struct {
	Kind   Kind
	Span   source.Span // from the marker to the last token
	End    int         // the offset at which its block ends
	Broken bool        // a mistake was reported, and parts may be missing

	Marker *Marker
	Name   Word
	Params []*Expr // each a Name or a Param
	IDs    []IDStep
	Tag    *Expr
	Expr   *Expr
	Text   Word
	Values []Value
	Body   []*Node
	ElseIf bool // the condition is tried only when the one above it fails

	Before []Comment
	After  Comment // at the end of the line; its Text is empty if there is none
	Gap    bool    // a blank line stands directly above
	Joined bool    // it shares a line with the member before it
}

// Parameters returns those of a type. They stand after its name or, for a
// struct, may stand after the word Struct.
func (n *Node) Parameters() []*Expr {
	if n.Kind == Type && n.Params == nil && n.Expr != nil && n.Expr.Text == "Struct" {
		return n.Expr.Args
	}
	return n.Params
}

// Word is a name or a run of text.
type Word struct {
	Text string
	Span source.Span
}

// Comment is a "#" and the rest of its line.
type Comment struct {
	Word
	Gap    bool // a blank line stands directly above
	indent string
}

// IsDoc reports whether the comment is a description. A longer run of "#" is
// a banner.
func (c Comment) IsDoc() bool {
	return strings.HasPrefix(c.Text, "##") && !strings.HasPrefix(c.Text, "###")
}

// Marker is (From), (From..<To) or (..<To).
type Marker struct {
	Span     source.Span
	From, To *Expr
}

// IDStep is one "version, id" pair of a packet's header. The ID may be None.
type IDStep struct{ Version, ID *Expr }

// ExprKind says what an expression is.
type ExprKind uint8

// The kinds of expression. Types and conditions share one grammar, because
// only the resolver can tell a type's argument from a field's name.
const (
	Name    ExprKind = iota // Text, perhaps dotted, with Args in brackets
	Number                  // Int, written as Text
	String                  // Text, unquoted
	Param                   // Text: Args[0]
	Binary                  // Args[0] Text Args[1]
	Not                     // not Args[0]
	In                      // Args[0] in {Args[1:]}
	Group                   // (Args[0])
	Length                  // len(Args[0])
	Call                    // Text(Args)
	Release                 // Text, such as 1.26.44; only where a version is named
)

// Expr is a type, a condition or a constant.
type Expr struct {
	Kind ExprKind
	Span source.Span
	Text string
	Int  int64
	Args []*Expr
	Of   *Of // only after a Name
}

// Is reports whether e is exactly the bare name.
func (e *Expr) Is(name string) bool {
	return e != nil && e.Kind == Name && e.Text == name && len(e.Args) == 0
}

// VersionKey spells a version as the model does.
func (e *Expr) VersionKey() string {
	if e.Kind == Release || e.Kind == Number && e.Int > 0 && e.Text[0] != '0' { // it is neither hex nor padded
		return e.Text
	}
	return strconv.FormatInt(e.Int, 10)
}

// Forms are the words after "->" that open a type's block.
var Forms = []string{"Struct", "Enum", "Flags", "Bits"}

// Directions are the words after a packet's "->", which say who receives it.
var Directions = []string{"Client", "Server", "Both"}

// Walk calls visit for each node and all that is under it, in source order.
func Walk(nodes []*Node, visit func(*Node)) {
	for _, n := range nodes {
		visit(n)
		Walk(n.Body, visit)
	}
}
