package javasample

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
)

//go:embed Helpers.java
var helperSource string

// helper is a static method that samples call.
type helper struct {
	name, code     string
	calls, imports []string
}

// helpers holds the methods of Helpers.java, in order.
var helpers = func() (list []helper) {
	methods := regexp.MustCompile(`(?ms)^(?: {4}//[^\n]*\n)* {4}private static \S+ (\w+).*?^ {4}}\n`).FindAllStringSubmatch(helperSource, -1)
	for _, method := range methods {
		h := helper{name: method[1], code: method[0]}
		for _, other := range methods {
			if strings.Contains(h.code, other[1]+"(") {
				h.calls = append(h.calls, other[1])
			}
		}
		for class, from := range map[string]string{"StandardCharsets": "java.nio.charset.StandardCharsets", "UUID": "java.util.*"} {
			if strings.Contains(h.code, class) {
				h.imports = append(h.imports, from)
			}
		}
		list = append(list, h)
	}
	return list
}()

// need marks a helper as used, with those that it calls and the imports that it needs.
func (g *generator) need(name string) {
	if g.helpers[name] {
		return
	}
	g.helpers[name] = true
	h := helpers[slices.IndexFunc(helpers, func(h helper) bool { return h.name == name })]
	for _, called := range h.calls {
		g.need(called)
	}
	for _, from := range h.imports {
		g.imports[from] = true
	}
}

func (g *generator) writeHelpers() {
	for _, h := range helpers {
		if g.helpers[h.name] {
			g.blank()
			g.out.WriteString(h.code)
		}
	}
}
