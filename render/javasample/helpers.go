package javasample

import (
	_ "embed"
	"regexp"
	"strings"
)

//go:embed Helpers.java
var helperSource string

// helper is a static method that samples call.
type helper struct{ name, code string }

// helpers holds the methods of Helpers.java, in order.
var helpers = func() (list []helper) {
	for _, match := range regexp.MustCompile(`(?ms)^(?: {4}//[^\n]*\n)* {4}private static \S+ (\w+).*?^ {4}}\n`).FindAllStringSubmatch(helperSource, -1) {
		list = append(list, helper{match[1], match[0]})
	}
	return list
}()

// need marks a helper as used, with those that it calls and the imports that it needs.
func (g *generator) need(name string) {
	if g.helpers[name] {
		return
	}
	g.helpers[name] = true
	var code string
	for _, h := range helpers {
		if h.name == name {
			code = h.code
		}
	}
	for _, h := range helpers {
		if strings.Contains(code, h.name+"(") {
			g.need(h.name)
		}
	}
	for class, from := range map[string]string{"StandardCharsets": "java.nio.charset.StandardCharsets", "UUID": "java.util.*"} {
		if strings.Contains(code, class) {
			g.imports[from] = true
		}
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
