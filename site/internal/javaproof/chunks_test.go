package javaproof

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math/bits"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/testenv"
)

const sectionBlocks = 16 * 16 * 16

// column is a chunk column as testdata/chunks.cjs takes it, and as it answers.
type column struct {
	Release  string     `json:"release"`
	Mask     int64      `json:"mask"`
	Sky      bool       `json:"sky"`
	Full     bool       `json:"full"`
	MinY     int        `json:"minY"`
	Height   int        `json:"height"`
	Data     []byte     `json:"data,omitzero"`
	Sections [][]uint32 `json:"sections,omitzero"`
	Digests  []string   `json:"digests,omitzero"`

	name string
	ours [][]uint32 // by height; nil where no section is sent
}

// compareWithPeer has prismarine-chunk read the columns, and write those that have no data.
func compareWithPeer(t *testing.T, columns []*column) {
	t.Helper()
	input, err := json.Marshal(columns)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), "testdata/chunks.cjs")
	cmd.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, testenv.Chunks))
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &columns)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range columns {
		for level, theirs := range c.Digests {
			states := make([]uint32, sectionBlocks)
			if level < len(c.ours) {
				copy(states, c.ours[level])
			}
			raw, _ := binary.Append(nil, binary.BigEndian, states)
			if fmt.Sprintf("%x", sha256.Sum256(raw)) != theirs {
				t.Errorf("%s: the blocks of section %d differ", c.name, level)
			}
		}
	}
}

// eachSection visits the block states in the reading of a column, by their place from the bottom.
func eachSection(t testing.TB, v codec.Value, visit func(level int, states *codec.Packed)) {
	levels := v.Levels()
	if levels == nil {
		for stack := range v.Children() {
			eachSection(t, stack, visit)
			return
		}
	}
	index := 0
	for section := range v.Children() {
		if section.Kind() == codec.KindStruct {
			section = section.Child("blocks").Child("states")
		}
		visit(int(levels.Bottoms[index]/levels.Side), opened(t, section).Packed)
		index++
	}
}

func opened(t testing.TB, v codec.Value) *codec.Reading {
	r := v.Reading()
	if r.Problem != "" {
		t.Fatalf("%s has no reading: %s", v.Name(), r.Problem)
	}
	return r
}

func statesOf(t testing.TB, content codec.Value) (sections [][]uint32) {
	eachSection(t, content, func(level int, states *codec.Packed) {
		sections = append(sections, make([][]uint32, level-len(sections))...)
		sections = append(sections, states.AppendValues(nil))
	})
	return sections
}

func inferred(r *codec.Reading, name string) string {
	for _, g := range r.Given {
		if g.Name == name {
			return g.Text
		}
	}
	return ""
}

func overworld(v *model.Version, release string) *column {
	c := &column{Release: release, Sky: true, Full: true, Height: 256}
	if v.Number >= 757 {
		c.MinY, c.Height = -64, 384
	}
	return c
}

type capturedChunk struct {
	name, release string
	scope         codec.Scope
	data          []byte
}

func capturedChunks(t testing.TB) (captures []capturedChunk) {
	java := resolvetest.Bundled(t, "java")
	root := filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-packets/minecraft-packets/data/pc")
	files, err := filepath.Glob(filepath.Join(root, "*/from-server/map_chunk*/*.raw"))
	if err != nil || len(files) != 85 {
		t.Fatalf("found %d captured chunks, want 85: %v", len(files), err)
	}
	for _, file := range files {
		c := capturedChunk{name: filepath.ToSlash(strings.TrimPrefix(file, root))[1:], scope: codec.Scope{State: java.FindState("play")}}
		c.release, _, _ = strings.Cut(c.name, "/")
		c.scope.Version, err = java.FindVersion(c.release)
		if err == nil {
			c.data, err = os.ReadFile(file)
		}
		if err != nil {
			t.Fatal(err)
		}
		captures = append(captures, c)
	}
	return captures
}

// columnsOf returns the columns of a decoded packet, of which the bulk one has several.
func columnsOf(t *testing.T, m *codec.Message, name, release string) (columns []*column) {
	fields := m.Fields()
	r := opened(t, fields.Child("data"))
	heads, contents := []codec.Value{fields}, []codec.Value{r.Content}
	if m.Packet().Name == "ChunkDataBulk" {
		heads, contents = slices.Collect(fields.Child("columns").Children()), slices.Collect(r.Content.Children())
	}
	for i, head := range heads {
		c, mask := overworld(m.Packet().Version, release), head.Child("sectionMask")
		start, end := contents[i].Span()
		c.name, c.Data, c.ours = name, bytes.Clone(m.Bytes()[start:end]), statesOf(t, contents[i])
		c.Mask, c.Sky = mask.Int()|mask.Child("").Int(), inferred(r, "skyLight") != "false"
		if full := head.Child("fullChunk"); full.Kind() == codec.KindBool {
			c.Full = full.Bool()
		}
		columns = append(columns, c)
	}
	return columns
}

// editReading encodes a packet again from the explained JSON of its data, with every "value" of bytes left out.
func editReading(t *testing.T, m *codec.Message, edit func(reading any)) {
	var packet struct{ Fields map[string]any }
	decoder := json.NewDecoder(bytes.NewReader(m.AppendExplained(nil)))
	decoder.UseNumber()
	if err := decoder.Decode(&packet); err != nil {
		t.Fatal(err)
	}
	eachObject(packet.Fields["data"], func(object map[string]any) {
		if object[codec.ReadingKey] != nil {
			delete(object, "value")
		}
	})
	edit(packet.Fields["data"])
	fields, _ := json.Marshal(packet.Fields)
	if err := m.SetFields(m.Packet(), string(fields)); err != nil {
		t.Fatal(err)
	}
}

func eachObject(value any, visit func(map[string]any)) {
	object, _ := value.(map[string]any)
	items, _ := value.([]any)
	visit(object)
	for _, member := range object {
		items = append(items, member)
	}
	for _, item := range items {
		if _, isNumber := item.(json.Number); !isNumber {
			eachObject(item, visit)
		}
	}
}

func TestCapturedChunksAgreeWithPrismarine(t *testing.T) {
	t.Parallel()
	var columns []*column
	m, rebuilt := codec.New(deflate.Standard{}).NewMessage(), map[string]bool{}
	for _, capture := range capturedChunks(t) {
		if err := m.Decode(capture.scope, capture.data); err != nil {
			t.Fatalf("%s: %v", capture.name, err)
		}
		own := columnsOf(t, m, capture.name, capture.release)
		columns = append(columns, own...)
		checkCount(t, m, own)
		if count := inferred(m.Fields().Child("data").Reading(), "sectionCount"); count != "" && count != "24" {
			t.Errorf("%s: %s sections are inferred, want the Overworld's 24", capture.name, count)
		}
		if folder := filepath.Dir(capture.name); !rebuilt[folder] {
			rebuilt[folder] = true
			checkRebuilt(t, m, capture)
		}
	}
	t.Logf("%d columns", len(columns))
	compareWithPeer(t, columns)
}

// checkCount holds a packet's count to the blocks that are compared with the peer's.
func checkCount(t *testing.T, m *codec.Message, columns []*column) {
	want, got := map[uint32]int{}, map[uint32]int{}
	for _, c := range columns {
		for _, state := range slices.Concat(c.ours...) {
			want[state]++
		}
	}
	shares, err := m.Count("block_state")
	for _, share := range shares {
		got[share.Value] = share.Count
	}
	if !maps.Equal(got, want) {
		t.Errorf("%s: counted %v, %v; want %v", columns[0].name, got, err, want)
	}
}

// checkRebuilt encodes a capture from its readings alone. Only its counts of blocks
// may differ, as the game counts a fluid twice when it loads a section.
func checkRebuilt(t *testing.T, m *codec.Message, capture capturedChunk) {
	if err := m.SetJSON(capture.scope, string(m.AppendExplained(nil))); err != nil || !bytes.Equal(m.Bytes(), capture.data) {
		t.Fatalf("%s: its explained JSON does not give its bytes: %v", capture.name, err)
	}
	editReading(t, m, func(any) {})
	got := bytes.Clone(m.Bytes())
	for row := range m.Rows() {
		if row.Name == "blockCount" && len(got) == len(capture.data) {
			copy(got[row.Start:row.End], capture.data[row.Start:])
		}
	}
	if !bytes.Equal(got, capture.data) {
		t.Errorf("%s: its readings encode to other bytes", capture.name)
	}
}

// madeUpSections has a section for every kind of palette, and one that needs none.
func madeUpSections(t *testing.T, v *model.Version) (sections [][]uint32) {
	table, err := v.Registries.Table("block_state", v)
	if err != nil {
		t.Fatal(err)
	}
	var states []uint32
	for id := range table.All() {
		states = append(states, uint32(id))
	}
	random := rand.New(rand.NewPCG(5, uint64(v.Number)))
	for _, kinds := range []int{1, 2, 16, 17, 40, 100, 250, 1000} {
		section, palette := make([]uint32, sectionBlocks), random.Perm(len(states) - 16)[:kinds]
		for i := range section {
			section[i] = states[16+palette[random.IntN(kinds)]]
		}
		sections = append(sections, section)
	}
	return sections
}

func TestMadeUpChunksAgreeWithPrismarine(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	var made, edited []*column
	for _, release := range []string{"1.8.8", "1.9.4", "1.12.2", "1.13.2", "1.14.4", "1.15.2", "1.16.5", "1.17.1", "1.18.2", "1.20.4", "1.21.4", "1.21.5", "1.21.11", "26.1"} {
		v, _ := java.FindVersion(release)
		for _, sky := range slices.Compact([]bool{true, v.Number >= 477}) {
			c := overworld(v, release)
			c.name, c.Sky, c.Mask, c.Sections = fmt.Sprint(release, " with sky ", sky), sky, 0xFF, madeUpSections(t, v)
			c.ours, made = c.Sections, append(made, c)
		}
	}
	compareWithPeer(t, made)

	m := codec.New(deflate.Standard{}).NewMessage()
	for _, c := range made {
		v, _ := java.FindVersion(c.Release)
		mask := "255"
		if v.Number >= 755 {
			mask = "[255]"
		}
		packet := codec.Scope{Version: v, State: java.FindState("play")}.Find("ChunkData")
		if err := m.Fill(packet, fmt.Sprintf(`{"fullChunk":true,"sectionMask":%s,"data":"%x"}`, mask, c.Data), codec.Defaults{}); err != nil {
			t.Fatal(err)
		}
		m.Give(map[string]string{"sectionCount": "24"}) // its top is air in biome 0
		read := columnsOf(t, m, c.name, c.Release)[0]
		if read.Sky != c.Sky || !slices.EqualFunc(read.ours[:len(c.Sections)], c.Sections, slices.Equal) {
			t.Errorf("%s: what the peer wrote is read as other blocks, or with sky %v", c.name, read.Sky)
		}
		edited = append(edited, withSectionsReversed(t, m, c))
	}
	compareWithPeer(t, edited)
}

// withSectionsReversed gives each section the blocks of another, so that palettes grow, widen and go.
func withSectionsReversed(t *testing.T, m *codec.Message, c *column) *column {
	want := madeUpSections(t, m.Packet().Version)
	slices.Reverse(want)
	editReading(t, m, func(data any) {
		next := 0
		eachObject(data, func(object map[string]any) {
			targets, _ := object["blocks"].([]any)
			if states := object["states"]; states != nil {
				targets = []any{states}
			}
			for _, target := range targets[:min(len(targets), len(want)-next)] {
				var ids []any
				for _, state := range want[next] {
					ids = append(ids, strconv.Itoa(int(state)))
				}
				target.(map[string]any)[codec.ReadingKey] = ids
				next++
			}
		})
	})
	result := columnsOf(t, m, c.name+", edited", c.Release)[0]
	if !slices.EqualFunc(result.ours[:len(want)], want, slices.Equal) {
		t.Errorf("%s: the edited blocks do not come back", c.name)
	}
	return result
}

func TestStatesWithoutAPaletteAreAsWideAsTheirRegistry(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	for i, def := range java.FindType("SectionBlocks").In {
		table, err := java.Registries.Table("block_state", java.Versions[i])
		if def == nil || err != nil || java.Versions[i].Number < 393 { // before, the game also counted states that have no ID
			continue
		}
		direct := slices.Collect(model.Fields(def.Items))
		last := table.Entries[len(table.Entries)-1]
		want := fmt.Sprintf("max(bits, %d)", bits.Len64(uint64(last.ID+last.States()-1)))
		if got := direct[len(direct)-1].Type.Reading.Packing.Bits.String(); got != want {
			t.Errorf("in %s the width is %s, want %s", java.Versions[i].Label(), got, want)
		}
	}
}

func BenchmarkCapturedChunksToStates(b *testing.B) {
	captures, m := capturedChunks(b), codec.New(deflate.Standard{}).NewMessage()
	var states []uint32
	columns := 0
	unpack := func(content codec.Value) {
		eachSection(b, content, func(_ int, p *codec.Packed) { states = p.AppendValues(states[:0]) })
		columns++
	}
	for b.Loop() {
		for _, capture := range captures {
			if err := m.Decode(capture.scope, capture.data); err != nil {
				b.Fatal(err)
			}
			content := opened(b, m.Fields().Child("data")).Content
			if m.Packet().Name != "ChunkDataBulk" {
				unpack(content)
				continue
			}
			for column := range content.Children() {
				unpack(column)
			}
		}
	}
	b.ReportMetric(float64(columns)/b.Elapsed().Seconds(), "columns/s")
}
