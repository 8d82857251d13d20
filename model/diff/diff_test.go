package diff_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
)

// changes spells the rows that differ, one a line.
func changes(rows []diff.Row) (lines []string) {
	for _, row := range rows {
		if !row.Differs() {
			continue
		}
		remarks := row.Remarks(true)
		for _, chain := range row.Through {
			remarks = append(remarks, "through "+strings.Join(chain.Names(), " > "))
		}
		lines = append(lines, row.Name()+": "+strings.Join(remarks, "; "))
		for _, line := range changes(row.Body) {
			lines = append(lines, row.Name()+"."+line)
		}
	}
	return lines
}

func TestPacket(t *testing.T) {
	tests := []struct {
		name, body, types string
		status            diff.Status
		want              []string
	}{
		{"descriptions are not on the wire", "a: VInt ## Old.\n(2) a: VInt ## New.", "", diff.Same, nil},
		{"added and removed", "(..<2) a: VInt\n(2) b: Bool", "", diff.Changed, []string{"a: removed (VInt)", "b: added (Bool)"}},
		{"retyped", "a: String[16]\n(2) a: String[32]", "", diff.Changed, []string{"a: type changed from String[16] to String[32]"}},
		{"one field moves, not those that it passes", "(2) v: LpVec3\na: Angle\nb: Angle\n(..<2) v: VInt", "", diff.Changed,
			[]string{"v: moved before a; type changed from VInt to LpVec3"}},
		{"of two that swap, the one that changed moves", "(2) v: LpVec3\na: Angle\n(..<2) v: VInt", "", diff.Changed,
			[]string{"v: moved before a; type changed from VInt to LpVec3"}},
		{"a move names a field that it passes", "(..<2) v: VInt\n(..<2) w: VInt\na: Bool\nb: Bool\nc: Bool\n(2) v: VInt\n(2) w: VInt\nd: Bool", "", diff.Changed,
			[]string{"v: moved after c", "w: moved after c"}},
		{"also on its way to the front", "(2) v: VInt\n(2) w: VInt\na: Bool\nb: Bool\nc: Bool\n(..<2) v: VInt\n(..<2) w: VInt", "", diff.Changed,
			[]string{"v: moved before a", "w: moved before a"}},
		{"an insertion moves nothing", "(2) a: Bool\nb: Bool\nc: Bool", "", diff.Changed, []string{"a: added (Bool)"}},
		{"a rename shows once", "n: VInt\n  (2) !was count\nlist: Array[n, Bool]\n@ n > 1:\n  more: Bool", "", diff.Changed,
			[]string{"n: renamed from count"}},
		{"a condition comes", "on: Bool\n(..<2) a: VInt\n(2) @ on:\n  a: VInt", "", diff.Changed,
			[]string{"a: condition changed (was always, now if on)"}},
		{"an else branch", "n: VInt\n@ n == 0:\n  a: Bool\n@ else:\n  (2) b: Bool", "", diff.Changed, []string{"b: added (Bool if n != 0)"}},
		{"one name in two branches", "n: VInt\n(2) @ n == 0:\n  a: Bool\n@ n == 1:\n  a: VInt", "", diff.Changed,
			[]string{"a: added (Bool if n == 0)"}},
		{"a splice is the same fields", "(..<2) a: VInt\n(2) ...S", "S -> Struct:\n  a: VInt", diff.Same, nil},
		{"a number becomes its member's name", "e: E\n(..<2) @ e == 1:\n  a: Bool\n(2) @ e == B:\n  a: Bool\n(2) b: Bool", "E -> Enum[VInt]:\n  A, B",
			diff.Changed, []string{"b: added (Bool)"}},
		{"a renumbering leaves conditions alone", "e: E\n@ e == B:\n  a: Bool", "E -> Enum[VInt]:\n  (2) A, B", diff.ThroughType, []string{"e: through E"}},
		{"through a chain", "a: Optional[Outer]", "Outer -> Struct:\n  i: Inner\nInner -> Struct:\n  x: Bool\n  (2) y: Bool", diff.ThroughType,
			[]string{"a: through Outer > Inner"}},
		{"through a generic's argument", "a: IdOr[T]", "(..<2) T -> Bool\n(2) T -> VInt", diff.ThroughType, []string{"a: through T"}},
		{"through a generic itself", "a: G[Bool]", "G -> Struct[T]:\n  x: T\n  (2) y: T", diff.ThroughType, []string{"a: through G"}},
		{"retyped and through at once", "a: T\n(2) a: Optional[T]", "(..<2) T -> Bool\n(2) T -> VInt", diff.Changed,
			[]string{"a: type changed from T to Optional[T]; through T"}},
		{"through recursive types", "a: A", "A -> Struct:\n  b: Optional[B]\nB -> Struct:\n  a: Optional[A]\n  (2) x: Bool", diff.ThroughType,
			[]string{"a: through A > B"}},
		{"a renamed type", "a: New", "New -> Struct:\n  (2) !was Old\n  x: Bool", diff.ThroughType, []string{"a: through New"}},
		{"a renamed packet", "(2) !was Q\na: Bool", "", diff.Changed, []string{"P: renamed from Q"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := resolvetest.Text(t, "P(1, 0) -> Client:\n  "+strings.ReplaceAll(test.body, "\n", "\n  ")+"\nZ(2, 1) -> Client: None\n"+test.types)
			e := new(diff.Differ).Packet(p.Packets[0], p.Versions[0], p.Versions[1])
			if got := changes(e.Rows()); e.Status != test.status || !slices.Equal(got, test.want) {
				t.Errorf("got %v %q, want %v %q", e.Status, got, test.status, test.want)
			}
		})
	}
}

// Rows that were collected are made again, and must not lose or repeat their chains.
func TestRowsAreTheSameEachTime(t *testing.T) {
	p := resolvetest.Text(t, "T -> Bool\n(2) T -> VInt\nP(1, 0) -> Client:\n  same: Bool\n  t: T\n  (2) z: Bool\n")
	e := new(diff.Differ).Packet(p.Packets[0], p.Versions[0], p.Versions[1])
	for round := range 4 {
		if round == 2 {
			runtime.GC()
		}
		if got := changes(e.Rows()); !slices.Equal(got, []string{"t: through T", "z: added (Bool)"}) {
			t.Errorf("round %d: got %q", round, got)
		}
		if e.Summary() != "adds z; through T" || e.ChangedNames() != "T t z" {
			t.Errorf("round %d: summed up as %q, with the names %q", round, e.Summary(), e.ChangedNames())
		}
	}
}

func TestType(t *testing.T) {
	tests := []struct {
		name, declaration, summary string
		want                       []string
	}{
		{"a run is one line", "T -> Enum[VInt]:\n  A, (2) B, C, D, E, (2) F, G", "adds B, F; renumbers members", []string{
			"B: added as 1", "C … E: 3 members renumbered by +1 from 1 … 3 to 2 … 4", "F: added as 5", "G: renumbered from 4 to 6",
		}},
		{"members in another order", "T -> Enum[VInt]:\n  (..<2) {1} A, {2} B, (2) {3} A", "renumbers members", []string{"A: renumbered from 1 to 3"}},
		{"bodies", "T -> Enum[VInt]:\n  A:\n    x: Bool\n    (2) y: Bool\n  (..<2) B: VInt", "removes B; changes A", []string{
			"A: fields changed", "A.y: added (Bool)", "B: removed as 1", "B.value: removed (VInt)",
		}},
		{"a renamed member", "T -> Enum[VInt]:\n  A\n  B:\n    (2) !was C", "changes B", []string{"B: renamed from C"}},
		{"string tags become numbers", "(..<2) I -> String\n(2) I -> VInt\nT -> Enum[I]:\n  {\"a\"} A\n  {\"b\"} B", "renumbers members; through I", []string{
			"T: through I", `A … B: 2 members retagged from "a" … "b" to 0 … 1`,
		}},
		{"flags", "T -> Flags[UInt8]:\n  (2) A, B, C", "adds A; renumbers members", []string{
			"A: added as 0x01", "B: renumbered from 0x01 to 0x02", "C: renumbered from 0x02 to 0x04",
		}},
		{"bits", "T -> Bits[SInt64]:\n  x: SInt[26]\n  (..<2) y: SInt[12]\n  z: SInt[26]\n  (2) y: SInt[12]", "moves y", []string{"y: moved to the end"}},
		{"another form", "(..<2) T -> VInt\n(2) T -> Enum[VInt]:\n  A", "type changed from VInt to Enum[VInt]; adds A", []string{
			"T: type changed from VInt to Enum[VInt]", "A: added as 0",
		}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			p := resolvetest.Text(t, "P(1, 0) -> Client:\n  t: T\n"+test.declaration)
			e := new(diff.Differ).Type(p.FindType("T"), p.Versions[0], p.Versions[1])
			if got := changes(e.Rows()); !slices.Equal(got, test.want) || e.Summary() != test.summary {
				t.Errorf("got %q (%s), want %q (%s)", got, e.Summary(), test.want, test.summary)
			}
		})
	}
}

func TestNotes(t *testing.T) {
	const noted = "T -> VInt\n  (3) !note Ticks.\n"
	tests := []struct {
		name, body, types string
		from, to          int
		want              string
	}{
		{"its own", "(3) !note Ticks.\na: VInt", "", 2, 3, "noted 1 []"},
		{"in a range, backwards", "(2) !note A.\n(3) !note B.\n(4) !note C.\na: VInt", "", 4, 2, "noted 2 []"},
		{"outside the range", "(2) !note Ticks.\na: VInt", "", 2, 4, "same 0 []"},
		{"beside a new layout", "(3) !note Ticks.\n(3) a: VInt", "", 1, 4, "changed 1 []"},
		{"of a type, at any depth", "a: IdOr[S]", noted + "S -> Struct:\n  t: T\n  s: Optional[S]", 1, 4, "through 0 [T]"},
		{"of a generic type", "a: G[Bool]", "G -> Struct[X]:\n  (3) !note Ticks.\n  x: X", 2, 3, "through 0 [G]"},
		{"of a splice", "...S", "S -> Struct:\n  (3) !note Ticks.\n  x: VInt", 2, 3, "through 0 [S]"},
		{"of a type that it left for a while", "(..<2) a: T\n(4) a: T", noted, 1, 4, "through 0 [T]"},
		{"of a type that only one end uses", "(..<4) a: T", noted, 1, 4, "changed 0 []"},
	}
	for _, test := range tests {
		p := resolvetest.Text(t, "P(1, 0) -> Client:\n  "+strings.ReplaceAll(test.body, "\n", "\n  ")+"\nZ(2, 1 -> 3, 2 -> 4, 3) -> Client: None\n"+test.types)
		e := new(diff.Differ).Packet(p.Packets[0], p.Versions[test.from-1], p.Versions[test.to-1])
		var types []string
		for _, h := range e.NotedTypes {
			types = append(types, h.Name)
		}
		if got := fmt.Sprint(e.Status, len(e.Notes), types); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}
