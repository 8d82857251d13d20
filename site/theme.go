package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"mcpdoc/model/source"
)

const defaultTheme = "default"

var bundledTheme = sync.OnceValue(func() map[string][]byte {
	theme, r := map[string][]byte{}, Bundled().newReader()
	r.overlayTheme(theme, defaultTheme, r.list(themesDir))
	return theme
})

// theme returns the bundled theme with the project's files laid over it: those
// of themes/default, and then those of the chosen theme.
func (r *reader) theme(c *config) map[string][]byte {
	if r.project.IsBundled() || r.project.lone != "" {
		return bundledTheme()
	}
	theme, files := maps.Clone(bundledTheme()), r.list(themesDir)
	r.overlayTheme(theme, defaultTheme, files)
	if chosen := r.chooseTheme(c, files); chosen != defaultTheme {
		r.overlayTheme(theme, chosen, files)
	}
	return theme
}

// optionalThemeFiles are those that pages use if a theme has them.
var optionalThemeFiles = []string{"custom.css", "logo.png"}

// overlayTheme puts each file of a theme in the place of the one with its name,
// in any letter case.
func (r *reader) overlayTheme(theme map[string][]byte, name string, files []string) {
	known := map[string]string{}
	for _, file := range slices.AppendSeq(slices.Clone(optionalThemeFiles), maps.Keys(theme)) {
		known[strings.ToLower(file)] = file
	}
	readFrom := map[string]string{}
	for _, file := range files {
		folder, below, nested := strings.Cut(belowTop(file), "/")
		if !nested || !strings.EqualFold(folder, name) {
			continue
		}
		below = cmp.Or(known[strings.ToLower(below)], below)
		// Capitals sort first, so the usual spelling is read last, and wins.
		if other := readFrom[below]; other != "" {
			r.ignoreNamesake(other, file)
		}
		theme[below], readFrom[below] = r.asset(file), file
	}
}

// chooseTheme returns the theme that the settings name, or else the only one
// that the project has.
func (r *reader) chooseTheme(c *config, files []string) string {
	var names []string
	for _, file := range files {
		name, _, nested := strings.Cut(belowTop(file), "/")
		if !nested && isThemeFile(strings.ToLower(name)) {
			r.tolerate(wholeFile(file, "this file belongs in a theme's folder", "move it to "+themesDir+"/"+defaultTheme+"/"))
		} else if nested && !strings.EqualFold(name, defaultTheme) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	switch {
	case c.Theme == defaultTheme || slices.Contains(names, c.Theme):
		return c.Theme
	case c.Theme != "":
		r.problems = append(r.problems, c.errorAt(c.Theme, "there are no files in "+themesDir+"/"+c.Theme+"/").
			Suggest(source.DidYouMean(c.Theme, append(names, defaultTheme))))
	case len(names) == 1:
		return names[0]
	case len(names) > 1:
		r.refuse(themesDir, "there are several themes: "+strings.Join(names, ", "), `choose one in `+configFile+`: theme = "`+names[0]+`"`)
	}
	return defaultTheme
}

func isThemeFile(name string) bool {
	_, overrides := bundledTheme()[name]
	return overrides || strings.HasSuffix(name, ".css")
}
