package build

import (
	"maps"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"mcpdoc/site/internal/sitetest"
)

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	clean := sitetest.Files{
		sitetest.PingFile:                sitetest.Ping("Asks for a réponse."),
		"definitions/demo/protocol.toml": "title = \"Démo\"\nversions = [\n  { number = 1 },\n]\n",
		"content/_headers":               "/guide/*\n  X-Robots-Tag: noindex\n",
		"mcpdoc.toml":                    "title = \"Site\"\n",
		"content/index.md":               "# Home\n\nSome *text*\non two lines.\n",
	}
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	forms := map[string]func(string) string{
		"BOM and CRLF":    func(s string) string { return "\uFEFF" + crlf(s) },
		"no last newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
		"UTF-16": func(s string) string {
			wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf(s))
			return wide
		},
	}
	want := builtFiles(t, sitetest.NewProject(t, clean))
	for name, form := range forms {
		saved := sitetest.Files{}
		for file, text := range clean {
			saved[file] = form(text)
		}
		if !maps.Equal(builtFiles(t, sitetest.NewProject(t, saved)), want) {
			t.Errorf("with %s, the site differs", name)
		}
	}
}

func TestDecomposedAccentsGiveTheSameSite(t *testing.T) {
	composed := sitetest.Files{"content/café.md": "# Café\n\n## Thé\n\n![Crème](crème.png) [Thé](café.md#thé)\n", "content/crème.png": "pixels"}
	decomposed := sitetest.Files{sitetest.PingFile: sitetest.Ping("Fine.")}
	for name, text := range composed {
		decomposed[norm.NFD.String(name)] = norm.NFD.String(text)
	}
	composed[sitetest.PingFile] = sitetest.Ping("Fine.")
	if !maps.Equal(builtFiles(t, sitetest.NewProject(t, decomposed)), builtFiles(t, sitetest.NewProject(t, composed))) {
		t.Error("the sites differ")
	}
}

func TestNamesInAnyCaseGiveTheSameSite(t *testing.T) {
	usual, capitals := sitetest.Files{}, sitetest.Files{}
	for name, text := range (sitetest.Files{
		"Definitions/demo/PING.NMP":      sitetest.Ping("Fine."),
		"Definitions/demo/Protocol.TOML": "id_type = \"SInt16\"\n",
		"MCPDOC.toml":                    "title = \"Site\"\n",
		"Content/Index.MD":               "# Home\n",
		"Content/README.MD":              "# Read me\n",
		"Content/_Headers":               "/*\n  X-Robots-Tag: noindex\n",
		"THEMES/Default/Custom.CSS":      "p {}",
		"THEMES/night/Colors.css":        "a {}",
	}) {
		usual[strings.ToLower(name)], capitals[name] = text, text
	}
	want := builtFiles(t, sitetest.NewProject(t, usual))
	for name, got := range builtFiles(t, sitetest.NewProject(t, capitals)) {
		// A page may name its source file.
		if name != manifestName && !strings.EqualFold(got, want[name]) {
			t.Errorf("%s differs", name)
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("%d files are missing", len(want))
	}
}
