package resolvetest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// Scattered is [RandomFiles] with the declarations dealt out to several files, and
// with registries and a legend.
func Scattered(seed uint64) map[string]string {
	files := RandomFiles(seed)
	for i, declaration := range declarationsIn(files["test.nmp"]) {
		files[fmt.Sprintf("part%d.nmp", i%8)] += declaration
	}
	delete(files, "test.nmp")
	maps.Copy(files, map[string]string{
		"blocks.nmp": "block -> Registry[game]:\n  air, (3) sand, log, (2) stone\n",
		"states.nmp": "state -> States[block]:\n  log:\n    axis: x, [y], z\n",
		"biomes.nmp": "biome -> Registry:\n  (3) !sent Biomes\n  plain, hill\n",
		"legend.nmp": "trait -> Legend[block]:\n  !types Kind\n  Solid:\n    !for log\n    age: Small\n    (2) wet: Large\n",
		"kind.nmp":   "Kind -> Enum[VInt]:\n  Small\n  Large\n",
		"sender.nmp": "Biomes(2, \"game:biomes\") -> Client:\n  !example {\"kind\": \"Large\", \"held\": \"log\"}\n  kind: Kind\n  held: VInt of block\n",
	})
	return files
}

// declarationsIn cuts a file before each declaration, with the comments above it.
func declarationsIn(text string) (parts []string) {
	inComments := false
	for line := range strings.Lines(text) {
		if parts == nil || !inComments && line[0] != ' ' && line[0] != '\n' {
			parts = append(parts, "")
		}
		parts[len(parts)-1] += line
		inComments = line[0] == '#'
	}
	return parts
}

// Author edits the files of a protocol at random. Most of its edits are mistakes,
// and it soon takes those back.
type Author struct {
	Files map[string]string

	random    *rand.Rand
	lastSound map[string]string
}

// NewAuthor starts with files that have no mistakes.
func NewAuthor(seed uint64, files map[string]string) *Author {
	return &Author{Files: maps.Clone(files), random: rand.New(rand.NewPCG(seed, 1)), lastSound: files}
}

// Edit changes Files, given whether they are without mistakes as they are.
func (a *Author) Edit(sound bool) {
	if sound {
		a.lastSound = maps.Clone(a.Files)
	} else if a.random.IntN(5) > 0 {
		a.Files = maps.Clone(a.lastSound)
	}
	name := a.anyFile()
	lines, declarations := slices.Collect(strings.Lines(a.Files[name]+"\n")), declarationsIn(a.Files[name]+"\n")
	line, declaration := a.random.IntN(len(lines)), a.random.IntN(len(declarations))
	margin := strings.Repeat(" ", len(lines[line])-len(strings.TrimLeft(lines[line], " ")))
	switch a.random.IntN(12) {
	case 0:
		lines = slices.Insert(lines, line, margin+"## A remark.\n")
	case 1, 2:
		lines = slices.Insert(lines, line, fmt.Sprintf("%s%sadded%d: %s\n", margin, a.wordOr(marker, ""), a.random.IntN(99), a.wordOr(declaredType, "VInt")))
	case 3:
		lines = slices.Delete(lines, line, line+1)
	case 4:
		lines[line] = a.swap(lines[line], typeName)
	case 5:
		lines[line] = a.swap(lines[line], fieldName)
	case 6:
		lines[line] = a.swap(lines[line], number)
	case 7:
		lines[line] = margin + a.wordOr(marker, "") + lines[line][len(margin):]
	case 8:
		lines = slices.Delete(declarations, declaration, declaration+1)
	case 9: // it moves to another file, which may be new
		other := strings.Replace(a.anyFile(), ".nmp", []string{".nmp", "-more.nmp"}[a.random.IntN(2)], 1)
		if other != name {
			a.Files[other] += declarations[declaration]
			lines = slices.Delete(declarations, declaration, declaration+1)
		}
	case 10: // it may take the place of a built-in, or of a type of the prelude
		lines = append(lines, a.wordOr(typeName, "Added")+" -> "+a.wordOr(declaredType, "VInt")+"\n")
	case 11:
		delete(a.Files, name)
		return
	}
	a.Files[name] = strings.TrimSpace(strings.Join(lines, "")) + "\n"
}

var (
	typeName     = regexp.MustCompile(`\b([A-Z]\w*)`)
	declaredType = regexp.MustCompile(`(?m)^([A-Z]\w*) ->`)
	fieldName    = regexp.MustCompile(`\b([a-z]\w*)`)
	number       = regexp.MustCompile(`\b(\d\w*)`)
	marker       = regexp.MustCompile(` (\([\d.<]+\) )`)
)

func (a *Author) anyFile() string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Files)), func(name string) bool { return !strings.HasSuffix(name, ".nmp") })
	if len(names) == 0 {
		return "new.nmp"
	}
	return names[a.random.IntN(len(names))]
}

// wordOr picks a word of some kind from one of the files.
func (a *Author) wordOr(kind *regexp.Regexp, fallback string) string {
	for range 5 {
		if found := kind.FindAllStringSubmatch(a.Files[a.anyFile()], -1); found != nil {
			return found[a.random.IntN(len(found))][1]
		}
	}
	return fallback
}

// swap puts another word in the place of one of its kind.
func (a *Author) swap(line string, kind *regexp.Regexp) string {
	places := kind.FindAllStringIndex(line, -1)
	if places == nil {
		return line
	}
	at := places[a.random.IntN(len(places))]
	return line[:at[0]] + a.wordOr(kind, "") + line[at[1]:]
}
