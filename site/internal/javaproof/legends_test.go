package javaproof

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

// gameNames gives the game's own names for the rows whose name is no part of that.
var gameNames = map[string][]string{
	"livingFlags": {"living_entity_flags"}, "standFlags": {"client_flags"}, "skinParts": {"player_mode_customisation"},
	"arrowFlags": {"flags"}, "batFlags": {"flags"}, "beeFlags": {"flags"}, "blazeFlags": {"flags"}, "foxFlags": {"flags"}, "golemFlags": {"flags"},
	"horseFlags": {"flags"}, "pandaFlags": {"flags"}, "petFlags": {"flags"}, "spiderFlags": {"flags"}, "vexFlags": {"flags"},
	"sleepingPosition": {"sleeping_pos"}, "startPosition": {"start_pos"}, "treasurePosition": {"treasure_pos"},
	"homePosition": {"home_pos"}, "travelPosition": {"travel_pos"},
	"shoulderLeft": {"shoulder_parrot_left"}, "shoulderRight": {"shoulder_parrot_right"},
	"hurtTime": {"hurt"}, "hurtDirection": {"hurtdir"}, "hasFuel": {"fuel"}, "hasChest": {"chest"}, "carpet": {"swag"},
	"villagerDataFinalized": {"villager_finalized"},
	"size":                  {"type"}, "relaxed": {"relax_state_one"}, "trusted0": {"trusted_id_0"}, "trusted1": {"trusted_id_1"},
	"swellDirection": {"swell_dir"}, "carriedBlock": {"carry_state"}, "screaming": {"creepy"},
	"centerTarget": {"target_a"}, "secondTarget": {"target_b"}, "thirdTarget": {"target_c"}, "invulnerableTicks": {"inv"},
	"teleportDuration": {"pos_rot_interpolation_duration"},
}

func isGameName(row *model.Row, theirs string) bool {
	return strings.Contains(model.Fold(theirs), model.Fold(row.Name)) || slices.Contains(gameNames[row.Name], theirs)
}

// minecraft-data lists the game's name for each index, from 1.19.4 to 26.1.
func TestMetadataAgreesWithMinecraftData(t *testing.T) {
	t.Parallel()
	java, data := resolvetest.Bundled(t, "java"), openMinecraftData(t)
	legend, compared := java.Legends.Find("metadata"), 0
	for _, v := range java.Versions {
		for _, theirs := range data.list(t, v, "entities") {
			if theirs.MetadataKeys == nil {
				continue
			}
			compared++
			rows := classOf(t, legend, theirs.Name, v).Rows
			if len(rows) != len(theirs.MetadataKeys) {
				t.Errorf("%s has %d indices in %d, want %d", theirs.Name, len(rows), v.Number, len(theirs.MetadataKeys))
				continue
			}
			for index, name := range theirs.MetadataKeys {
				if row := rows[index]; row.Number != int64(index) || !isGameName(row, name) {
					t.Errorf("%s has %s at %d in %d, want %s at %d", theirs.Name, row.Name, row.Number, v.Number, name, index)
				}
			}
		}
	}
	if compared < 1900 {
		t.Errorf("compared only %d entities", compared)
	}
}

func classOf(t *testing.T, legend *model.Legend, name string, v *model.Version) *model.Class {
	t.Helper()
	subject := legend.Subject(name)
	if subject == nil || subject.In[v.Index] == nil {
		t.Fatalf("%s has no class for %s in %d", legend.Name, name, v.Number)
	}
	return subject.In[v.Index]
}

func TestSubjectsFollowTheirRegistries(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	for _, v := range java.Versions {
		for _, legend := range java.Legends.All() {
			listed := map[string]bool{}
			for _, registry := range legend.Registries {
				if table, err := java.Registries.Table(registry, v); err == nil {
					for _, entry := range table.Entries {
						listed[entry.Key] = true
					}
				}
			}
			for key := range listed {
				if legend.Name == "metadata" {
					classOf(t, legend, key, v)
				}
			}
			// Before 1.14, the registries leave out some entities and all windows.
			for _, subject := range legend.Subjects {
				if v.Number >= 477 && subject.In[v.Index] != nil && !listed[subject.Key] {
					t.Errorf("%s is in %d, but in no registry", subject.Path(), v.Number)
				}
			}
		}
	}
}

// Before 1.15, a mob or a player spawns with every one of its values, so the
// captures show each index and type as the game's own server has it.
func TestCapturedMetadataIsAllExplained(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	root := filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-packets/minecraft-packets/data/pc")
	m, entries := codec.New(deflate.Standard{}).NewMessage(), 0
	for packet, subject := range map[string]string{"spawn_entity_living": "", "named_entity_spawn": "player"} {
		m.About(subject)
		files, _ := filepath.Glob(filepath.Join(root, "*/from-server", packet, "*.raw"))
		for _, file := range files {
			name, _ := filepath.Rel(root, file)
			version, err := java.FindVersion(strings.Split(filepath.ToSlash(name), "/")[0])
			if err != nil {
				t.Fatal(err)
			}
			data, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if err := m.Decode(codec.Scope{Version: version, State: java.FindState("play"), To: model.Clientbound}, data); err != nil {
				t.Fatal(err)
			}
			for entry := range m.Fields().Child("metadata").Children() {
				entries++
				checkCapturedEntry(t, name, entry)
			}
		}
	}
	if entries < 500 {
		t.Errorf("checked only %d entries", entries)
	}
}

func checkCapturedEntry(t *testing.T, capture string, entry codec.Value) {
	t.Helper()
	index := entry.Child("index")
	if index.Kind() == codec.KindNone {
		index = entry.Child("key").Child("index")
	}
	row, sentType := index.Row(), entry.Child("value").Member().Name
	if row == nil || row.Type != sentType {
		t.Errorf("%s has a %s at index %d, but the legend has %+v", capture, sentType, index.Int(), row)
	}
}
