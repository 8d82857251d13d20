package build

import (
	"bytes"
	"fmt"
	"strings"

	"mcpdoc/render"
	"mcpdoc/site"
)

// headerRules tells a host how to serve the routes. own is the project's own
// _headers, which follows the built-in rules.
func headerRules(routes []render.Route, own []byte) []byte {
	// A host reads this file at its own root, so no path has the base path.
	var rules bytes.Buffer
	rules.WriteString("/*\n")
	for _, header := range site.Headers {
		fmt.Fprintf(&rules, "  %s: %s\n", header.Name, header.Value)
	}
	fmt.Fprintf(&rules, "%s*\n  Cache-Control: %s\n", render.AssetsPath, site.CacheForever)
	for _, route := range routes {
		if kind := site.WasmType(route.Path); kind != "" && !strings.ContainsAny(route.Path, " \r\n") {
			fmt.Fprintf(&rules, "%s\n  Content-Type: %s\n", route.Path, kind)
		}
	}
	if len(own) > 0 {
		fmt.Fprintf(&rules, "%s\n", bytes.TrimRight(own, "\n"))
	}
	return rules.Bytes()
}
