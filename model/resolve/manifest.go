package resolve

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/builtin"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// manifest is protocol.toml.
type manifest struct {
	Title          string            `toml:"title"`
	Description    string            `toml:"description"`
	IDType         string            `toml:"id_type"`
	Channel        string            `toml:"channel"`
	FormerChannels []formerChannel   `toml:"former_channels"`
	Uses           string            `toml:"uses"`
	RunsOn         string            `toml:"runs_on"`
	Secondary      bool              `toml:"secondary"`
	Versions       []versionEntry    `toml:"versions"`
	States         []stateEntry      `toml:"states"`
	Corrections    []correctionEntry `toml:"corrections"`
	surroundings

	file *source.File
}

type versionEntry struct {
	Number   *int     `toml:"number"`
	Revision bool     `toml:"revision"`
	Names    []string `toml:"names"`
	Note     string   `toml:"note"`
	RunsOn   string   `toml:"runs_on"`
}

type correctionEntry struct {
	Of     string `toml:"of"`
	Reason string `toml:"reason"`
}

type stateEntry struct {
	Name           string          `toml:"name"`
	Description    string          `toml:"description"`
	Channel        string          `toml:"channel"`
	FormerChannels []formerChannel `toml:"former_channels"`
	IDType         string          `toml:"id_type"`
	surroundings
}

func (m *manifest) find(text string) place { return place{m.file, m.file.Find(text)} }

// findString places a string value, which either kind of quotes may hold.
func (m *manifest) findString(value string) place {
	if at := m.find(strconv.Quote(value)); at.span != (source.Span{}) {
		return at
	}
	return m.find("'" + value + "'")
}

// sideKeys are those whose values no definition depends on.
var sideKeys = []string{"title", "description", "channel", "secondary", "names", "note"}

// readManifest reports whether the definitions can be checked against it. After
// most mistakes a state or a version may be missing, and all that names it
// would seem wrong too.
func (r *resolver) readManifest(file *source.File) bool {
	var mistakes []source.Diagnostic
	if file != nil {
		r.manifest.file = file
		mistakes = file.DecodeTOML(&r.manifest)
	}
	r.mistakes = append(r.mistakes, mistakes...)
	r.protocol.Title = cmp.Or(r.manifest.Title, r.protocol.Name)
	r.protocol.Description = r.manifest.Description
	for _, entry := range r.manifest.Corrections {
		r.protocol.Corrections = append(r.protocol.Corrections, model.Correction(entry))
	}
	r.protocol.Secondary = r.manifest.Secondary
	return !slices.ContainsFunc(mistakes, func(m source.Diagnostic) bool { return !slices.Contains(sideKeys, m.Fix.Text) })
}

// IsSecondary tells [model.Protocol.Secondary] from protocol.toml alone. The
// file's mistakes are reported when its protocol is resolved.
func IsSecondary(file *source.File) bool {
	var m manifest
	file.DecodeTOML(&m)
	return m.Secondary
}

const sharedFolder = "types"

var (
	stateName     = regexp.MustCompile(`^[a-z][a-z0-9_-]*$`)
	reservedWords = []string{sharedFolder, "changes", "compare", "ids", "workbench", "latest", "clientbound", "serverbound"}
)

// folderOf names the subfolder of the protocol that a file is in, or "".
func folderOf(file *syntax.File, dir string) string {
	folder, _, inFolder := strings.Cut(strings.TrimPrefix(file.Source.Name, dir+"/"), "/")
	if !inFolder {
		return ""
	}
	return folder
}

// findStates takes the listed states, or else the folders that hold packets.
func (r *resolver) findStates(dir string) {
	r.channelSet = channelSet{map[*model.State][]formerChannel{}, map[singleKey]*model.State{}}
	r.nameChannel(new(model.State), stateEntry{}) // checks the protocol's own, even if every state has another
	for _, entry := range r.manifest.States {
		r.addState(entry, r.manifest.findString(entry.Name))
	}
	if len(r.manifest.States) > 0 {
		return
	}
	byFolder := slices.SortedStableFunc(slices.Values(r.files), func(a, b *syntax.File) int {
		return cmp.Compare(folderOf(a, dir), folderOf(b, dir))
	})
	for _, file := range byFolder {
		folder := folderOf(file, dir)
		i := slices.IndexFunc(file.Decls, func(n *syntax.Node) bool { return n.Kind == syntax.Packet })
		if i >= 0 && folder != "" && folder != sharedFolder && r.stateNamed(folder) == nil {
			r.addState(stateEntry{Name: folder}, place{file.Source, file.Decls[i].Name.Span})
		}
	}
	if len(r.protocol.States) == 0 {
		r.protocol.States = []*model.State{{IDType: r.idType("")}}
		r.nameChannel(r.protocol.States[0], stateEntry{})
		r.surround(r.protocol.States[0], surroundings{})
	}
}

func (r *resolver) addState(entry stateEntry, at place) {
	switch {
	case slices.Contains(reservedWords, entry.Name):
		r.errorf(at, "%s cannot be a state, because URLs use that word", entry.Name).suggest("rename the folder")
	case !stateName.MatchString(entry.Name):
		r.errorf(at, "%q cannot be the name of a state", entry.Name).
			suggest("start with a letter, and use lower-case letters, digits, - and _")
	case r.stateNamed(entry.Name) != nil:
		r.errorf(at, "state %s is listed twice", entry.Name)
	}
	state := &model.State{Index: len(r.protocol.States), Name: entry.Name, Description: entry.Description, IDType: r.idType(entry.IDType)}
	r.nameChannel(state, entry)
	r.surround(state, entry.surroundings)
	r.protocol.States = append(r.protocol.States, state)
}

func (r *resolver) stateNamed(name string) *model.State {
	if i := slices.IndexFunc(r.protocol.States, func(s *model.State) bool { return s.Name == name && !s.Single }); i >= 0 {
		return r.protocol.States[i]
	}
	return nil
}

func (r *resolver) stateNames() (names []string) {
	for _, s := range r.protocol.States {
		if !s.Single {
			names = append(names, s.Name)
		}
	}
	return names
}

func (r *resolver) idType(ofState string) *model.Type {
	name := cmp.Or(ofState, r.manifest.IDType, "VInt")
	if name == "None" {
		return nil
	}
	if namesInteger(name) {
		return builtin.Named(name).Type
	}
	at := r.manifest.findString(name)
	mistake := r.errorf(at, "id_type %q is not an integer type", name).suggest("write one such as VInt, UInt8 or SInt16, or None")
	meant := r.typeMeantBy(name)
	if strings.EqualFold(name, "None") {
		meant = "None"
	}
	if word, spelt := at.word(name); spelt && (meant == "None" || namesInteger(meant)) {
		mistake.suggest("did you mean "+meant+"?").replace(word.span, meant)
	}
	return builtin.Named("VLong").Type
}

func namesInteger(name string) bool {
	entry := builtin.Named(name)
	return entry != nil && entry.Type != nil && isInteger(entry.Type)
}
