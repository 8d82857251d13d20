package site

import (
	"bytes"
	"fmt"
	"strings"

	"mcpdoc/render"
)

// ContentSecurityPolicy is what pages are served under. It allows the site's
// own scripts, styles and WebAssembly, and from elsewhere only the images that
// an author chooses.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self' data: https:; font-src 'self'; media-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

const cacheForever = "public, max-age=31536000, immutable"

// headers are sent with every file.
var headers = [][2]string{
	{"Content-Security-Policy", ContentSecurityPolicy},
	{"X-Content-Type-Options", "nosniff"},
	{"Referrer-Policy", "strict-origin-when-cross-origin"},
}

// The files that hosts read.
const (
	headersFile  = "_headers"  // Netlify and Cloudflare Pages
	noJekyllFile = ".nojekyll" // GitHub Pages, which would otherwise drop _assets/
)

// headerRules tells a host how to serve the routes. own is the project's own
// _headers, which follows the built-in rules.
func headerRules(routes []render.Route, own []byte) []byte {
	// A host reads this file at its own root, so no path has the base path.
	var rules bytes.Buffer
	rules.WriteString("/*\n")
	for _, header := range headers {
		fmt.Fprintf(&rules, "  %s: %s\n", header[0], header[1])
	}
	fmt.Fprintf(&rules, "%s*\n  Cache-Control: %s\n", render.AssetsPath, cacheForever)
	for _, route := range routes {
		if kind := wasmType(route.Path); kind != "" && !strings.ContainsAny(route.Path, " \r\n") {
			fmt.Fprintf(&rules, "%s\n  Content-Type: %s\n", route.Path, kind)
		}
	}
	rules.Write(own)
	return rules.Bytes()
}

// wasmType is the media type of a WebAssembly file, which not every host knows.
func wasmType(name string) string {
	switch {
	case strings.HasSuffix(name, ".wasm"):
		return "application/wasm"
	case strings.HasSuffix(name, ".wasm.gz"):
		return "application/gzip" // the page inflates it, so the host must not
	}
	return ""
}
