package protocoljson

import "mcpdoc/model"

// reading says what is inside bytes. A tool that ignores it still reads the packet.
type reading struct {
	Type    *typ     `json:"type,omitempty"`
	Zlib    bool     `json:"zlib,omitempty"`
	Channel *expr    `json:"channel,omitempty"`
	Packed  *packing `json:"packed,omitempty"`
	Given   []field  `json:"given,omitempty"`
}

type packing struct {
	Shape    []int64  `json:"shape"`
	Bits     *expr    `json:"bits"`
	Word     *typ     `json:"word"`
	Spanning bool     `json:"spanning,omitempty"`
	Palette  []string `json:"palette,omitempty"`
	Registry string   `json:"registry,omitempty"`
}

type stack struct {
	Side   int64 `json:"side"`
	Bottom *expr `json:"bottom,omitempty"`
}

func readingOf(r *model.Reading) *reading {
	if r == nil {
		return nil
	}
	out := &reading{Type: typeOf(r.Content), Zlib: r.Zlib}
	if r.Channel != nil {
		out.Channel = exprOf(r.Channel)
	}
	for _, param := range r.Given {
		out.Given = append(out.Given, fieldOf(param))
	}
	if p := r.Packing; p != nil {
		word := byParameters(&model.Type{Kind: model.KindInteger, Number: p.Word})
		out.Packed = &packing{Shape: p.Shape, Bits: exprOf(p.Bits), Word: word, Spanning: p.Spanning, Registry: p.Registry}
		if p.Palette != nil {
			out.Packed.Palette = p.Palette.Path
		}
	}
	return out
}

func stackOf(s *model.Stack) *stack {
	if s == nil {
		return nil
	}
	out := &stack{Side: s.Side}
	if s.Bottom != nil {
		out.Bottom = exprOf(s.Bottom)
	}
	return out
}
