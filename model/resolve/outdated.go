package resolve

import (
	"slices"
	"strings"

	"mcpdoc/model/syntax"
)

// What an edit can change is found from the text alone. It is all that the edited
// files declare or used to declare, and all that names one of those, however
// indirectly. A word counts even where it turns out to mean something else, as
// that only costs time.

// topic is the unit that is kept or outdated: all the declarations of one kind and
// name. Packets of one name go together, because one that goes both ways shares its
// history with the others.
type topic struct {
	kind syntax.Kind // Type, Packet, Registry or Legend
	name string
}

func topicOf(n *syntax.Node) topic { return topic{n.Kind, n.Name.Text} }

// statesAndHistories stands for every model.State and model.PacketHistory. Each load
// makes those anew, so it is always outdated, and with it whatever points at one.
var statesAndHistories = topic{kind: syntax.Invalid}

// dependants lists, for each topic, the declarations of one file whose meaning may rest on it.
type dependants map[topic][]topic

func dependantsIn(file *syntax.File) dependants {
	all := dependants{}
	for _, n := range file.Decls {
		dependant := topicOf(n)
		eachTopicNamedBy(n, func(named topic) {
			listed := all[named]
			if len(listed) == 0 || listed[len(listed)-1] != dependant { // it may name one many times
				all[named] = append(listed, dependant)
			}
		})
	}
	return all
}

func eachTopicNamedBy(n *syntax.Node, visit func(topic)) {
	if n.Kind == syntax.Registry || n.Kind == syntax.Legend {
		eachTopicNamedByRegistryOrLegend(n, visit)
		return
	}
	if newestChannel(n) != nil { // the packet has a state of its own
		visit(statesAndHistories)
	}
	eachName([]*syntax.Node{n}, func(name string) {
		visit(topic{syntax.Type, name})
		if name == "Packet" { // a nested one names its state
			visit(statesAndHistories)
		}
	})
}

func eachTopicNamedByRegistryOrLegend(n *syntax.Node, visit func(topic)) {
	visit(topic{syntax.Registry, n.Name.Text}) // a legend must not have the name of one
	for _, arg := range n.Expr.Args {          // as in States[block] and Legend[entity_type]
		visit(topic{syntax.Registry, arg.Text})
	}
	syntax.Walk(n.Body, func(under *syntax.Node) {
		switch {
		case under.Kind != syntax.Directive:
		case under.Name.Text == "sent": // it points at the history of a packet
			visit(statesAndHistories)
		case under.Name.Text == "types":
			visit(topic{syntax.Type, strings.TrimSpace(under.Text.Text)})
		}
	})
}

// outdatedTopics finds what may differ between two sets of files, given some
// topics that are known to.
func outdatedTopics(before, now []*parsed, known []topic) map[topic]bool {
	// A file that has not changed is the same pointer in both.
	timesSeen := map[*parsed]int{}
	for _, file := range slices.Concat(before, now) {
		timesSeen[file]++
	}
	pending := append([]topic{statesAndHistories}, known...)
	var unchanged []dependants
	for file, times := range timesSeen {
		if times == 2 {
			unchanged = append(unchanged, file.dependants())
			continue
		}
		for _, n := range file.tree.Decls {
			pending = append(pending, topicOf(n))
		}
	}
	outdated := map[topic]bool{}
	for i := 0; i < len(pending); i++ {
		next := pending[i]
		if outdated[next] {
			continue
		}
		outdated[next] = true
		for _, inFile := range unchanged {
			pending = append(pending, inFile[next]...)
		}
	}
	return outdated
}
