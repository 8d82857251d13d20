package site

import "strings"

// ContentSecurityPolicy is what pages are served under. It allows the site's
// own scripts, styles and WebAssembly, and from elsewhere only the images that
// an author chooses.
const ContentSecurityPolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; " +
	"img-src 'self' data: https:; font-src 'self'; media-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// CacheForever is the Cache-Control of files whose names change with their contents.
const CacheForever = "public, max-age=31536000, immutable"

// Headers are sent with every file.
var Headers = []struct{ Name, Value string }{
	{"Content-Security-Policy", ContentSecurityPolicy},
	{"X-Content-Type-Options", "nosniff"},
	{"Referrer-Policy", "strict-origin-when-cross-origin"},
}

// The files that hosts read.
const (
	HeadersFile  = "_headers"  // Netlify and Cloudflare Pages
	NoJekyllFile = ".nojekyll" // GitHub Pages, which would otherwise drop _assets/
)

// WasmType is the media type of a WebAssembly file, which not every host knows.
func WasmType(name string) string {
	switch {
	case strings.HasSuffix(name, ".wasm"):
		return "application/wasm"
	case strings.HasSuffix(name, ".wasm.gz"):
		return "application/gzip" // the page inflates it, so the host must not
	}
	return ""
}
