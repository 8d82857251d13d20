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

// topic is all the declarations of one kind and name. Packets of one name go
// together, because one that goes both ways shares its history with the others.
type topic struct {
	kind syntax.Kind // Type, Packet, Registry or Legend
	name string
}

// thisLoad stands for the states and the packets' histories, which each load makes
// anew. It is always outdated, and with it whatever points at one of them.
var thisLoad = topic{kind: syntax.Invalid}

// dependency is a declaration, and the topics on which its meaning may rest.
type dependency struct {
	topic
	restsOn []topic
}

func dependenciesIn(file *syntax.File) (all []dependency) {
	for _, n := range file.Decls {
		all = append(all, dependency{topic{n.Kind, n.Name.Text}, topicsNamedBy(n)})
	}
	return all
}

func topicsNamedBy(n *syntax.Node) (topics []topic) {
	seen := map[topic]bool{}
	add := func(t topic) {
		if !seen[t] {
			seen[t], topics = true, append(topics, t)
		}
	}
	if newestChannel(n) != nil { // it names a state of its own
		add(thisLoad)
	}
	if n.Kind != syntax.Registry && n.Kind != syntax.Legend {
		eachName([]*syntax.Node{n}, func(name string) {
			add(topic{syntax.Type, name})
			if name == "Packet" {
				add(thisLoad)
			}
		})
		return topics
	}

	add(topic{syntax.Registry, n.Name.Text}) // a legend must not have the name of one
	for _, arg := range n.Expr.Args {
		add(topic{syntax.Registry, arg.Text})
	}
	syntax.Walk(n.Body, func(under *syntax.Node) {
		switch {
		case under.Kind != syntax.Directive:
		case under.Name.Text == "sent":
			add(thisLoad)
		case under.Name.Text == "types":
			add(topic{syntax.Type, strings.TrimSpace(under.Text.Text)})
		}
	})
	return topics
}

// outdatedTopics finds what may differ between two sets of files, given some
// topics that are known to.
func outdatedTopics(before, now []*parsed, known []topic) map[topic]bool {
	pending := append([]topic{thisLoad}, known...)
	dependants := map[topic][]topic{}
	timesSeen := map[*parsed]int{}
	for _, file := range slices.Concat(before, now) {
		timesSeen[file]++
	}
	for file, times := range timesSeen {
		for _, d := range file.dependencies() {
			if times == 1 {
				pending = append(pending, d.topic)
				continue
			}
			for _, base := range d.restsOn {
				dependants[base] = append(dependants[base], d.topic)
			}
		}
	}
	outdated := map[topic]bool{}
	for i := 0; i < len(pending); i++ {
		if t := pending[i]; !outdated[t] {
			outdated[t] = true
			pending = append(pending, dependants[t]...)
		}
	}
	return outdated
}

func (d *declaration) topic() topic { return topic{d.lines[0].Kind, d.name} }
