// Package addversion adds a version to a protocol's files, and brings the ID
// chains, the registries and the enums tied to those up to date from Mojang's reports.
//
// A line without a marker holds in every version, so a new version would silently
// inherit each packet ID and registry entry, though the game renumbers them with
// most releases. The reports that its data generator writes have the true numbers.
// [Plan] turns the differences into version markers, so that older versions stay
// as they were, and resolves the edited text again before anything is written.
package addversion

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

// Request is a version to add after the latest.
type Request struct {
	Number int
	Names  []string
	Report Report

	Registries RegistryReport // nil without a registries.json
	Blocks     BlockReport    // nil without a blocks.json
}

// Result is what adding a version comes to.
type Result struct {
	Texts      map[*source.File]string // the new text of each file that changes
	Renumbered int
	Gone       []*model.Packet // in the latest version, but not in the report
	New        []Entry         // in the report, but matching no packet of the latest version
	Registries []RegistryChange
	Enums      []EnumChange
}

// NamesError says that a report calls so many packets by other names that a version
// made from it would wrongly lose them.
type NamesError struct {
	Gone    []*model.Packet // as in [Result]
	New     []Entry         // likewise
	Packets int             // how many the latest version has
}

func (e *NamesError) Error() string {
	return fmt.Sprintf("%d of %d packets match no name in the report, so nothing is changed; give each that the game still has an !alias with its name there",
		len(e.Gone), e.Packets)
}

// checkNames fails if over a third of the packets would go while as many come. No
// release does that, but a protocol whose names are not the game's seems to.
func (r *Result) checkNames(packets int) error {
	replaced := min(len(r.Gone), len(r.New))
	if replaced > 1 && 3*replaced > packets {
		return &NamesError{r.Gone, r.New, packets}
	}
	return nil
}

// Plan works out the changes to a protocol's files. It writes nothing, and
// fails unless the result resolves.
func Plan(in resolve.Input, request Request) (*Result, error) {
	protocol, mistakes := resolve.Protocol(in)
	if err := firstObstacle(mistakes); err != nil {
		return nil, err
	}
	if err := cmp.Or(request.check(protocol), request.Report.Covers(protocol)); err != nil {
		return nil, err
	}
	ids, unmatched, err := request.Report.match(protocol)
	if err != nil {
		return nil, err
	}
	if err := checkTwins(protocol.Latest(), ids); err != nil {
		return nil, err
	}
	result, steps := &Result{Texts: map[*source.File]string{}, New: unmatched}, map[*model.Packet]string{}
	packets := reportable(protocol)
	for _, packet := range packets {
		if id, kept := ids[packet]; !kept {
			steps[packet], result.Gone = "None", append(result.Gone, packet)
		} else if id != packet.ID {
			steps[packet] = model.Hex(int64(id))
			result.Renumbered++
		}
	}
	if err := result.checkNames(len(packets)); err != nil {
		return nil, err
	}

	after := in
	after.Files = slices.Clone(in.Files)
	for i, file := range in.Files {
		if text := extendChains(file, request.Number, steps); text != file.Text {
			after.Files[i] = &source.File{Name: file.Name, Text: text}
		}
	}
	if protocol.Listed {
		after.Manifest, err = listVersion(in.Manifest, request)
		if err != nil {
			return nil, err
		}
		result.Texts[in.Manifest] = after.Manifest.Text
	}
	after, result.Registries, err = updateRegistries(after, request)
	if err != nil {
		return nil, err
	}
	after, result.Enums = updateEnums(after, request)
	for i, file := range after.Files {
		if file != in.Files[i] {
			result.Texts[in.Files[i]] = file.Text
		}
	}
	return result, nil
}

// firstObstacle returns the first mistake that is not tolerable, if there is one.
func firstObstacle(mistakes []source.Diagnostic) error {
	for _, mistake := range mistakes {
		if !mistake.Tolerable {
			return errors.New(mistake.String())
		}
	}
	return nil
}

func (r Request) check(protocol *model.Protocol) error {
	switch {
	case slices.ContainsFunc(protocol.Versions, func(v *model.Version) bool { return v.Number == r.Number }):
		return fmt.Errorf("%s already has version %d", protocol.Name, r.Number)
	case !protocol.Listed && r.Number < protocol.Latest().Number:
		return fmt.Errorf("without a list of versions in protocol.toml, a new one must be above %d", protocol.Latest().Number)
	case !protocol.Listed && len(r.Names) > 0:
		return errors.New("release names need a list of versions in protocol.toml")
	case r.Blocks != nil && r.Registries[gameNamespace+":block"] == nil:
		return errors.New("blocks.json needs a registries.json beside it, with the IDs of its blocks")
	}
	return nil
}

// checkTwins fails if the report parts the two directions of a packet that goes
// both ways, as its one header cannot say that.
func checkTwins(latest *model.Version, ids map[*model.Packet]int) error {
	for _, packet := range latest.Packets {
		twin := packet.Twin()
		id, kept := ids[packet]
		if twinID, twinKept := ids[twin]; twin != nil && (id != twinID || kept != twinKept) {
			return fmt.Errorf("%s:%d: %s goes both ways, but not with one ID in the report; declare it once for Client and once for Server",
				packet.Declared.File, packet.Declared.Line, packet.Key)
		}
	}
	return nil
}

// extendChains appends a step to the header of each packet that has one. The
// rest of the text stays as it is, and a file in the canonical form stays in it.
func extendChains(file *source.File, number int, steps map[*model.Packet]string) string {
	tree, _ := syntax.Parse(file)
	type insertion struct {
		at   int
		text string
	}
	var insertions []insertion
	for packet, id := range steps {
		sharesHeader := packet.To == model.Serverbound && packet.Twin() != nil
		if packet.Declared.File != file.Name || sharesHeader {
			continue
		}
		start := file.Offset(packet.Declared.Line, packet.Declared.Column)
		header := tree.Decls[slices.IndexFunc(tree.Decls, func(n *syntax.Node) bool { return n.Span.Start == start })]
		last := header.IDs[len(header.IDs)-1].ID
		insertions = append(insertions, insertion{last.Span.End, " -> " + strconv.Itoa(number) + ", " + id})
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Compare(b.at, a.at) })
	text := file.Text
	for _, in := range insertions {
		text = text[:in.at] + in.text + text[in.at:]
	}
	if text == file.Text || syntax.Format(tree) != file.Text {
		return text
	}
	tree, _ = syntax.Parse(&source.File{Name: file.Name, Text: text})
	return syntax.Format(tree)
}
