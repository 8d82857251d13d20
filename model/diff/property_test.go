package diff_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/resolve/resolvetest"
)

// randomProtocol rewrites some of its packets and types in each of five
// versions, from so few names that fields often move, return or stay.
func randomProtocol(random *rand.Rand) string {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	someOf := func(names ...string) []string {
		if random.IntN(2) == 0 {
			random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		}
		return slices.Delete(names, 1, 1+random.IntN(3))
	}
	fields := func(indent string) (text string) {
		for _, name := range someOf("a", "b", "c", "d") {
			typ := pick("VInt", "VInt", "VInt", "Optional[S]", "Optional[R]", "Array[VInt, E]", "IdOr[E]")
			text += indent
			if random.IntN(6) == 0 {
				text += fmt.Sprintf("@ n == %d:\n%s  ", name[0], indent)
			}
			text += name + ": " + typ + "\n"
		}
		return indent + "n: VInt\n" + text
	}
	members := func(indent string) (text string) {
		for _, name := range someOf("A", "B", "C", "D", "F", "G") {
			text += indent + name + pick("", "", "", ": Bool", ": Optional[S]") + "\n"
		}
		return text
	}
	var out strings.Builder
	declare := func(head string, body func(string) string) {
		out.WriteString(head + ":\n")
		for from := 1; from <= 5; {
			until := from + 1 + random.IntN(4)
			fmt.Fprintf(&out, "  (%d..<%d):\n%s", from, min(until, 6), body("    "))
			from = until
		}
	}
	declare("P(1, 0 -> 3, 1 -> 6, None) -> Client", fields)
	out.WriteString("Q(1, 2 -> 2, None -> 4, 2 -> 6, None) -> Client:\n" + fields("  "))
	out.WriteString("Uses(1, 3 -> 6, None) -> Client:\n  s: S\n  r: R\n  e: E\n")
	declare("S -> Struct", fields)
	declare("R -> Struct", fields)
	declare("E -> Enum[VInt]", members)
	return out.String()
}

func TestProperties(t *testing.T) {
	for seed := range uint64(60) {
		text := randomProtocol(rand.New(rand.NewPCG(seed, 0)))
		if checkProperties(t, resolvetest.Text(t, text)); t.Failed() {
			t.Fatalf("seed %d:\n%s", seed, text)
		}
	}
}

func checkProperties(t *testing.T, p *model.Protocol) {
	var differ diff.Differ
	var group sync.WaitGroup
	for _, from := range p.Versions {
		group.Go(func() {
			for _, to := range p.Versions {
				checkVersions(t, &differ, p, from, to)
			}
		})
	}
	group.Wait()
}

func checkVersions(t *testing.T, differ *diff.Differ, p *model.Protocol, from, to *model.Version) {
	for _, h := range p.Packets {
		checkPair(t, differ.Packet(h, from, to), differ.Packet(h, to, from))
	}
	for _, h := range p.Types {
		checkPair(t, differ.Type(h, from, to), differ.Type(h, to, from))
	}
}

func checkPair(t *testing.T, there, back diff.Entry) {
	rows := there.Rows()
	if same := diff.SameLayout(there.From, there.To); same != (rows == nil) {
		t.Errorf("%s: the fingerprints are equal: %v, but the changes are %q", there.Path(), same, changes(rows))
	}
	if rows == nil {
		return
	}
	if len(changes(rows)) == 0 {
		t.Errorf("%s is %v with no row to show for it", there.Path(), there.Status)
	}
	if got, want := facts(rows, "", false), facts(back.Rows(), "", true); !slices.Equal(got, want) {
		t.Errorf("%s: one way %q, but the other %q", there.Path(), got, want)
	}
	if got, want := side(rows, true), names(there.From); !slices.Equal(got, want) {
		t.Errorf("%s: the left side is %q, want %q", there.Path(), got, want)
	}
	if got, want := side(rows, false), names(there.To); !slices.Equal(got, want) {
		t.Errorf("%s: the right side is %q, want %q", there.Path(), got, want)
	}
}

// facts lists the changes in no order, as if from the other end when mirrored.
func facts(rows []diff.Row, prefix string, mirrored bool) (list []string) {
	for _, row := range rows {
		if !row.Differs() {
			continue
		}
		change := row.Change
		if mirrored && change&(diff.Added|diff.Removed) != 0 {
			change ^= diff.Added | diff.Removed
		}
		list = append(list, fmt.Sprint(prefix, row.Line().Key, change.Names(), len(row.Through)))
		list = append(list, facts(row.Body, prefix+row.Line().Key+".", mirrored)...)
	}
	slices.Sort(list)
	return list
}

// side reads one layout back out of the table: fields in order, members sorted.
func side(rows []diff.Row, left bool) []string {
	var fields, members []string
	for _, row := range rows[1:] {
		if row.Kind == diff.Parameter {
			continue
		}
		lines := []*diff.Line{row.To}
		switch {
		case row.Kind == diff.Run && left:
			lines = row.Members.From
		case row.Kind == diff.Run:
			lines = row.Members.To
		case left && row.Change&diff.Moved != 0:
			lines = nil
		case left:
			lines[0] = row.From
		}
		for _, line := range lines {
			if line != nil && line.Tag == "" {
				fields = append(fields, line.Name+" "+line.Type)
			} else if line != nil {
				members = append(members, fmt.Sprint(line.Name, " ", line.TagValue()))
			}
		}
	}
	slices.Sort(members)
	return append(fields, members...)
}

func names(def *model.Def) (list []string) {
	if def == nil {
		return nil
	}
	for _, m := range def.Members {
		if def.HasStringTags() {
			list = append(list, fmt.Sprint(m.Name, " ", m.String))
		} else {
			list = append(list, fmt.Sprint(m.Name, " ", m.Value))
		}
	}
	slices.Sort(list)
	for field := range model.Fields(def.Items) {
		list = append(list, field.Name+" "+field.Type.String())
		if inside := field.Type.WrittenReading(); inside != nil {
			list = append(list, field.Name+".$reading "+inside.String())
		}
	}
	if inside := def.Base.WrittenReading(); inside != nil {
		list = append(list, "value.$reading "+inside.String())
	}
	return list
}
