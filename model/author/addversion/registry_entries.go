package addversion

import (
	"sort"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

const lineWidth = 100

// mergeEntries edits a list so that the new version has the reported entries.
// As many as can stay where they are; the others end there and start elsewhere.
func (e *registryEditor) mergeEntries(decl *syntax.Node, reported []model.Entry) RegistryChange {
	open, place := openEntries(decl.Body), map[string]int{}
	for i, entry := range reported {
		place[entry.Name] = i
	}
	change := RegistryChange{Registry: decl.Name.Text}
	nodeAt := map[int]*syntax.Node{}
	var candidates []int
	for _, n := range open {
		i, stays := place[model.Qualify(gameNamespace, n.Name.Text)]
		if !stays {
			change.Gone = append(change.Gone, n.Name.Text)
		} else if n.Tag == nil && countsOn(reported, i) || n.Tag != nil && n.Tag.Int == reported[i].ID {
			nodeAt[i], candidates = n, append(candidates, i)
		}
	}

	kept, next := longestRising(candidates), 0
	before := make(map[*syntax.Node][]*syntax.Node, len(kept))
	for _, i := range kept {
		before[nodeAt[i]] = e.newEntries(reported, next, i)
		next = i + 1
	}
	for _, n := range open {
		if _, isKept := before[n]; !isKept {
			e.end(n)
		}
	}
	decl.Body = append(insertBefore(decl.Body, before), e.newEntries(reported, next, len(reported))...)
	change.Moved = len(open) - len(change.Gone) - len(kept)
	change.New = len(reported) - len(kept) - change.Moved
	return change
}

// openEntries lists the entries that hold in the latest version.
func openEntries(block []*syntax.Node) (open []*syntax.Node) {
	for _, n := range block {
		switch {
		case !isOpen(n):
		case n.Kind == syntax.Entry:
			open = append(open, n)
		case n.Kind == syntax.Versions:
			open = append(open, openEntries(n.Body)...)
		}
	}
	return open
}

// countsOn reports whether an entry needs no ID of its own.
func countsOn(entries []model.Entry, i int) bool {
	return i == 0 && entries[i].ID == 0 || i > 0 && entries[i].ID == entries[i-1].ID+1
}

// longestRising returns a longest rising subsequence of distinct numbers.
func longestRising(numbers []int) []int {
	var tails []int // the lowest number that ends a subsequence of each length
	previous := map[int]int{}
	for _, n := range numbers {
		length := sort.SearchInts(tails, n)
		if length > 0 {
			previous[n] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, n)
		}
		tails[length] = n
	}
	for i := len(tails) - 1; i > 0; i-- {
		tails[i-1] = previous[tails[i]]
	}
	return tails
}

// newEntries makes the lines for a run of reported entries.
func (e *registryEditor) newEntries(reported []model.Entry, from, to int) (nodes []*syntax.Node) {
	for i := from; i < to; i++ {
		n := e.newEntry(reported[i].Name)
		if !countsOn(reported, i) {
			n.Tag = numberExpr(reported[i].ID)
		}
		nodes = append(nodes, n)
	}
	const mostWithOwnMarkers = 3
	if len(nodes) <= mostWithOwnMarkers {
		return joined(nodes)
	}
	for _, n := range nodes {
		n.Marker = nil
	}
	block := e.newNode(syntax.Versions, "")
	block.Body = joined(nodes)
	return []*syntax.Node{block}
}

func (e *registryEditor) newEntry(name string) *syntax.Node {
	return e.newNode(syntax.Entry, strings.TrimPrefix(name, gameNamespace+":"))
}

// joined fills lines with entries.
func joined(nodes []*syntax.Node) []*syntax.Node {
	width := 0
	for i, n := range nodes {
		width += len(n.Name.Text) + len(", ")
		n.Joined = i > 0 && width <= lineWidth
		if !n.Joined {
			width = len(n.Name.Text)
		}
	}
	return nodes
}

// insertBefore puts new lines in front of entries, in whichever blocks those are.
func insertBefore(block []*syntax.Node, before map[*syntax.Node][]*syntax.Node) []*syntax.Node {
	edited := make([]*syntax.Node, 0, len(block))
	for _, n := range block {
		if n.Kind == syntax.Versions {
			n.Body = insertBefore(n.Body, before)
		}
		if len(before[n]) > 0 {
			n.Joined = false
		}
		edited = append(append(edited, before[n]...), n)
	}
	return edited
}
