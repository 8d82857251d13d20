package protodef

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// Result is a protocol folder.
type Result struct {
	Files             map[string]string // by slash-separated path
	Versions, Packets int
	// Skipped names each construct that the language cannot express. A packet
	// with one is plain Bytes in the versions concerned.
	Skipped []string
}

// Import converts every release of the edition in a copy of minecraft-data.
func (e *Edition) Import(folder fs.FS) (*Result, error) {
	data, err := findData(folder)
	if err != nil {
		return nil, err
	}
	releases, err := e.releases(data)
	if err != nil {
		return nil, err
	}
	return e.importReleases(data, releases)
}

func (e *Edition) importReleases(data fs.FS, releases []release) (*Result, error) {
	converted, errs := make([]conversion, len(releases)), make([]error, len(releases))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for v, r := range releases {
		group.Go(func() error {
			var protocol map[string]any
			errs[v] = readJSON(data, r.file, &protocol)
			if errs[v] == nil {
				converted[v] = e.convert(r, protocol)
			}
			return errs[v]
		})
	}
	if group.Wait() != nil {
		return nil, cmp.Or(errs...) // the oldest, whichever failed first
	}
	history := newHistory(releases)
	skipped := map[string][]string{}
	for v, r := range releases {
		c := converted[v]
		history.add(v, c.declarations)
		for _, reason := range c.skipped {
			skipped[reason] = append(skipped[reason], r.key())
		}
	}
	result := &Result{Files: history.files(), Versions: len(releases), Packets: history.packets()}
	result.Files["protocol.toml"] = e.manifest(releases, result.Files)
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		result.Skipped = append(result.Skipped, reason+" (in "+strings.Join(skipped[reason], ", ")+")")
	}
	return result, result.format()
}

func (e *Edition) manifest(releases []release, files map[string]string) string {
	var out strings.Builder
	fmt.Fprintf(&out, "# Imported from minecraft-data by PrismarineJS (MIT licence).\ntitle = %q\n\nversions = [\n", e.title)
	for _, r := range releases {
		revision := ""
		if r.revision {
			revision = ", revision = true"
		}
		fmt.Fprintf(&out, "  { number = %d, names = %s%s },\n", r.number, strings.ReplaceAll(fmt.Sprintf("%q", r.names), " ", ", "), revision)
	}
	return out.String() + "]\n\n" + e.settings(releases, files)
}

// format puts the files in the canonical form, and makes sure that they resolve.
func (r *Result) format() error {
	const dir = "imported"
	in := resolve.Input{Name: dir, Dir: dir, Manifest: &source.File{Name: dir + "/protocol.toml", Text: r.Files["protocol.toml"]}}
	for _, path := range slices.Sorted(maps.Keys(r.Files)) {
		if strings.HasSuffix(path, ".nmp") {
			in.Files = append(in.Files, &source.File{Name: dir + "/" + path, Text: r.Files[path]})
		}
	}
	// A case that can never occur is the data's own, and check will show it.
	_, mistakes := resolve.Protocol(in)
	mistakes = slices.DeleteFunc(mistakes, func(m source.Diagnostic) bool { return m.Tolerable })
	if len(mistakes) > 0 {
		return fmt.Errorf("the data does not make valid definitions: %s, such as\n%v", model.Plural(len(mistakes), "mistake"), mistakes[0])
	}
	texts, _ := resolve.Format(in)
	for i, text := range texts {
		r.Files[strings.TrimPrefix(in.Files[i].Name, dir+"/")] = text
	}
	return nil
}

// upperCamel makes a name of ours from one such as "minecraft:block_state".
func upperCamel(name string) string {
	var out strings.Builder
	for word := range strings.FieldsFuncSeq(strings.TrimPrefix(name, "minecraft:"), func(r rune) bool {
		return (r < '0' || r > '9') && (r < 'a' || r > 'z') && (r < 'A' || r > 'Z')
	}) {
		out.WriteString(strings.ToUpper(word[:1]) + word[1:])
	}
	if out.Len() == 0 || out.String()[0] <= '9' {
		return "N" + out.String()
	}
	return out.String()
}

func lowerCamel(name string) string {
	first, rest, _ := strings.Cut(model.Title(upperCamel(name)), " ")
	name = strings.ToLower(first) + strings.ReplaceAll(rest, " ", "")
	if slices.Contains([]string{"not", "else", "true", "false"}, name) {
		return name + "Value"
	}
	return name
}
