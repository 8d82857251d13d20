package javaproof

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

// theirEntry is an element of one of minecraft-data's lists.
type theirEntry struct {
	ID                                   int64
	Name, Type                           string
	MinStateID, MaxStateID, DefaultState int64
	States                               []theirProperty
	MetadataKeys                         []string
}

type theirProperty struct {
	Name, Type string
	Count      int `json:"num_values"`
	Values     []string
}

// theirLists names minecraft-data's list for each registry that it has.
var theirLists = map[string]string{
	"item": "items", "block": "blocks", "block_state": "blocks", "entity_type": "entities",
	"sound_event": "sounds", "particle_type": "particles", "mob_effect": "effects", "enchantment": "enchantments", "biome": "biomes",
}

type minecraftData struct {
	dir   string
	paths map[string]map[string]string // by release, then list
	lists map[string][]theirEntry      // by file
}

func openMinecraftData(t *testing.T) *minecraftData {
	t.Helper()
	dir := filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-data", "minecraft-data", "data")
	var editions struct{ PC map[string]map[string]string }
	readJSON(t, filepath.Join(dir, "dataPaths.json"), &editions)
	return &minecraftData{dir, editions.PC, map[string][]theirEntry{}}
}

func readJSON(t *testing.T, path string, into any) {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(text, into); err != nil {
		t.Fatalf("%s: %v", path, err)
	}
}

// list returns a list of the newest of a version's releases that has it, or nil.
func (d *minecraftData) list(t *testing.T, v *model.Version, name string) []theirEntry {
	t.Helper()
	releases := v.Names
	if v.Number == 5 {
		releases = []string{"1.7"}
	}
	for _, release := range slices.Backward(releases) {
		folder := d.paths[release][name]
		if folder == "" {
			continue
		}
		file := filepath.Join(d.dir, folder, name+".json")
		if d.lists[file] == nil {
			var entries []theirEntry
			readJSON(t, file, &entries)
			d.lists[file] = entries
		}
		return d.lists[file]
	}
	return nil
}

// A knownError is where minecraft-data differs from the game's own report or classes.
type knownError struct {
	registry    string
	first, last int    // protocol numbers
	names       string // the entries that differ; "all" where the list is of no use
	reason      string
}

var knownErrors = []knownError{
	{"item", 315, 758, "air", "left out"},
	{"item", 5, 47, "lit_furnace", "left out"},
	{"item", 316, 316, "totem", "renamed in 1.11.1"},
	{"item", 401, 401, "all", "the list of 1.13"},
	{"block", 401, 401, "all", "the list of 1.13"},
	{"block_state", 401, 401, "all", "the list of 1.13"},
	{"block", 5, 5, "slime barrier iron_trapdoor prismarine sea_lantern", "blocks of 1.8"},
	{"block", 5, 5, "wood_planks large_flowers", "not the game's names"},
	{"block", 210, 210, "magma nether_wart_block red_nether_brick bone_block structure_void", "left out, though it has their items"},
	{"biome", 5, 5, mutatedBiomes, "left out"},
	{"enchantment", 5, 5, "depth_strider", "new in 1.8"},
	{"enchantment", 315, 315, "sweeping_edge", "new in 1.11.1"},
	{"enchantment", 477, 753, "all", "the list of 1.13.2"},
	{"entity_type", 5, 210, "PigZombie LavaSlime WitherBoss MushroomCow Ozelot EntityHorse", "the names before 1.11"},
	{"entity_type", 47, 210, "Mob Monster", "abstract classes, which cannot be spawned"},
	{"entity_type", 47, 210, "armor_stand", "listed only as an object"},
	{"entity_type", 210, 210, "polar_bear", "left out"},
	{"entity_type", 393, 404, "fireworks_rocket iron_golem}", "misspelt"},
	{"mob_effect", 107, 765, "BadLuck", "the English name of unluck"},
	{"mob_effect", 772, 775, "BadLuck", "the English name of unluck"},
	{"sound_event", 754, 754, "all", "the list of 1.16.1"},
	{"sound_event", 762, 762, "all", "the list of 1.19.2"},
	{"sound_event", 766, 766, "all", "the list of 1.20.4"},
}

const mutatedBiomes = `mutated_plains mutated_desert mutated_extreme_hills mutated_forest mutated_taiga mutated_swampland
	mutated_ice_flats mutated_jungle mutated_jungle_edge mutated_birch_forest mutated_birch_forest_hills mutated_roofed_forest
	mutated_taiga_cold mutated_redwood_taiga mutated_redwood_taiga_hills mutated_extreme_hills_with_trees mutated_savanna
	mutated_savanna_rock mutated_mesa mutated_mesa_rock mutated_mesa_clear_rock`

// soundsFromOne lists the versions in which minecraft-data's sounds are one too high.
var soundsFromOne = []int{760, 763, 764, 767, 768, 769, 770, 771, 772, 773, 774, 775}

func TestRegistriesMatchMinecraftData(t *testing.T) {
	java, data := resolvetest.Bundled(t, "java"), openMinecraftData(t)
	for _, name := range slices.Sorted(maps.Keys(theirLists)) {
		compared := 0
		for _, v := range java.Versions {
			table, err := java.Registries.Table(name, v)
			theirs := data.list(t, v, theirLists[name])
			if err != nil || theirs == nil {
				continue
			}
			got, want := differences(table, v, theirs), knownDifferences(name, v)
			if slices.Contains(want, "all") && len(got) > 0 {
				continue
			}
			compared++
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Errorf("%s in %d differs in %v; known: %v", name, v.Number, got[:min(len(got), 30)], want)
			}
		}
		if compared < 20 {
			t.Errorf("%s was compared in only %d versions", name, compared)
		}
	}
}

func knownDifferences(registry string, v *model.Version) (names []string) {
	for _, known := range knownErrors {
		if known.registry == registry && known.first <= v.Number && v.Number <= known.last {
			names = append(names, strings.Fields(known.names)...)
		}
	}
	slices.Sort(names)
	return names
}

// differences names the entries that one side lacks or has under another ID.
func differences(table *model.Table, v *model.Version, theirs []theirEntry) (names []string) {
	if table.Registry == "block_state" {
		return stateDifferences(table, v, theirs)
	}
	met := map[*model.Entry]bool{}
	for _, their := range theirs {
		if table.Registry == "entity_type" && v.Number < 477 && their.Type != "mob" {
			continue // an object, which is numbered apart
		}
		if table.Registry == "sound_event" && slices.Contains(soundsFromOne, v.Number) {
			their.ID--
		}
		ours := table.At(their.ID)
		met[ours] = true
		if ours == nil || !sameName(ours, their.Name) {
			names = append(names, their.Name)
		}
	}
	for i := range table.Entries {
		if ours := &table.Entries[i]; !met[ours] {
			names = append(names, withoutNamespace(ours.Name))
		}
	}
	return names
}

func withoutNamespace(name string) string { return strings.TrimPrefix(name, "minecraft:") }

// sameName also takes the newest name, which other lists often have too early.
func sameName(ours *model.Entry, name string) bool {
	return model.Fold(withoutNamespace(ours.Name)) == model.Fold(name) || model.Fold(withoutNamespace(ours.Key)) == model.Fold(name)
}

// stateDifferences names the blocks whose range of states, properties or default differ.
func stateDifferences(table *model.Table, v *model.Version, theirs []theirEntry) (names []string) {
	for _, their := range theirs {
		ours := table.Named(their.Name)
		standard, _ := table.ID(their.Name)
		if v.Number < 393 {
			if ours != nil && standard != their.ID<<4 {
				names = append(names, their.Name)
			}
			continue
		}
		sameRange := ours != nil && ours.ID == their.MinStateID && ours.ID+ours.States()-1 == their.MaxStateID
		if !sameRange || standard != their.DefaultState || !slices.EqualFunc(ours.Properties, their.States, sameProperty) {
			names = append(names, their.Name)
		}
	}
	return names
}

func sameProperty(ours *model.Property, theirs theirProperty) bool {
	values := theirs.Values
	if theirs.Type == "bool" {
		values = []string{"true", "false"}
	}
	sameValues := values == nil || slices.EqualFunc(ours.Values, values, strings.EqualFold)
	return ours.Name == theirs.Name && len(ours.Values) == theirs.Count && sameValues
}

// The newest versions are not in minecraft-data. These sizes are those of
// Mojang's report for 26.2, and of what a 26.3 server sends to a NeoForge client.
func TestSizesOfTheNewestRegistries(t *testing.T) {
	java := resolvetest.Bundled(t, "java")
	for name, sizes := range map[string]map[string]int64{
		"item":        {"26.2": 1537, "26.3": 1658},
		"block":       {"26.2": 1196, "26.3": 1286},
		"entity_type": {"26.2": 158, "26.3": 161},
		"sound_event": {"26.2": 1968, "26.3": 1991},
		"custom_stat": {"26.2": 77, "26.3": 78},
		"block_state": {"26.3": 35723},
	} {
		for release, want := range sizes {
			v, _ := java.FindVersion(release)
			table, err := java.Registries.Table(name, v)
			if err != nil || table.Len() != want {
				t.Errorf("%s in %s does not have %d entries: %v", name, release, want, err)
			}
		}
	}
}

// ownNames are the members of enums that are not named after their entries.
var ownNames = map[string]string{
	"PrimedTnt": "tnt", "Unemployed": "none", "Crafter": "crafter_3x3", "PointsOfInterest": "pois", "Boolean": "bool",
	"ArmorDye": "armordye", "BookCloning": "bookcloning", "MapCloning": "mapcloning", "MapExtending": "mapextending",
	"TippedArrow": "tippedarrow", "BannerDuplicate": "bannerduplicate", "ShieldDecoration": "shielddecoration",
	"ShulkerBoxColoring": "shulkerboxcoloring", "SuspiciousStew": "suspiciousstew", "RepairItem": "repairitem",
}

func TestEnumsMatchTheirRegistries(t *testing.T) {
	java, compared := resolvetest.Bundled(t, "java"), map[string]bool{}
	for _, v := range java.Versions {
		for _, def := range v.Types {
			if def.Form != model.Enum {
				continue
			}
			table, err := java.Registries.Table(def.Base.IDs().Registry, v)
			if err != nil {
				continue
			}
			compared[def.Key] = true
			if len(table.Entries) != len(def.Members) {
				t.Errorf("%d: %s has %d members, and %s %d entries", v.Number, def.Name, len(def.Members), table.Registry, len(table.Entries))
			}
			for _, m := range def.Members {
				if entry := table.At(m.Value); entry == nil || !namedAfter(m, entry) {
					t.Errorf("%d: %s.%s is %q in %s", v.Number, def.Name, m.Name, table.Name(m.Value), table.Registry)
				}
			}
		}
	}
	if len(compared) < 19 {
		t.Errorf("only %v were compared", slices.Sorted(maps.Keys(compared)))
	}
}

// namedAfter reports whether a member has the words of an entry's name, in any
// order and apart from those that a whole family shares.
func namedAfter(m *model.Member, entry *model.Entry) bool {
	words := func(name string) []string {
		all := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(":/_-", r) })
		slices.Sort(all)
		return slices.DeleteFunc(all, func(word string) bool {
			return slices.Contains([]string{"minecraft", "brigadier", "crafting", "special"}, word)
		})
	}
	return sameName(entry, m.Key) || sameName(entry, m.Name) ||
		slices.Equal(words(model.Slug(m.Key)), words(entry.Key)) || slices.Equal(words(ownNames[m.Key]), words(entry.Key)) && ownNames[m.Key] != ""
}
