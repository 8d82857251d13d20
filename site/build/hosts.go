package build

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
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

// outputFiles adds to the routes the files that hosts read.
func outputFiles(out string, routes []render.Route, ownHeaders []byte) []outputFile {
	// Only the presence of this file counts, so one that is there will do.
	marker, _ := os.ReadFile(filepath.Join(out, site.NoJekyllFile))
	files := append(make([]outputFile, 0, len(routes)+2),
		fixedFile(site.NoJekyllFile, marker), fixedFile(site.HeadersFile, headerRules(routes, ownHeaders)))
	for _, route := range routes {
		if name := route.File(); name != site.HeadersFile {
			files = append(files, outputFile{name: name, render: route.Render})
		}
	}
	return files
}

func fixedFile(name string, data []byte) outputFile {
	return outputFile{name: name, render: func(out *bytes.Buffer) error {
		_, err := out.Write(data)
		return err
	}}
}
