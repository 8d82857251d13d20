package editor

import (
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// maxCompletions is as many as a reader scans before typing another letter.
const maxCompletions = 12

// complete lists what a name that is being typed could become. Each Value is the
// whole text of the box, and each Label the ID that it stands for.
func complete(table *model.Table, typed string) (choices []Choice) {
	name, properties, bracketed := strings.Cut(typed, "[")
	name = strings.TrimSpace(name)
	var texts []string
	if !bracketed {
		texts = completeName(table, name)
	}
	if entry := table.Named(name); entry != nil {
		for _, pairs := range completeProperties(entry, properties) {
			texts = append(texts, name+"["+pairs+"]")
		}
	}
	for _, text := range texts[:min(len(texts), maxCompletions)] {
		choice := Choice{Value: text}
		if id, err := table.ID(text); err == nil {
			choice.Label = strconv.FormatInt(id, 10)
		}
		choices = append(choices, choice)
	}
	return choices
}

// completeName finds the names that hold all the typed words. Those that start with
// them come first, and then the shortest.
func completeName(table *model.Table, typed string) (names []string) {
	typed = strings.TrimPrefix(strings.ToLower(typed), strings.ToLower(table.Namespace)+":")
	words := strings.Fields(typed)
	start := strings.Join(words, "_")
	var starting, holding []string
	for i := range table.Entries {
		name := table.Short(table.Entries[i].Name)
		lower := strings.ToLower(name)
		switch {
		case name == typed: // it is complete
		case strings.HasPrefix(lower, start):
			starting = append(starting, name)
		case !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(lower, word) }):
			holding = append(holding, name)
		}
	}
	if len(words) > 0 {
		byLength := func(a, b string) int { return len(a) - len(b) }
		slices.SortStableFunc(starting, byLength)
		slices.SortStableFunc(holding, byLength)
	}
	return append(starting, holding...)
}

// completeProperties takes what follows the opening bracket. It completes the first
// pair that is unfinished, wherever that stands, or else adds one.
func completeProperties(entry *model.Entry, typed string) (texts []string) {
	typed, closed := strings.CutSuffix(strings.ReplaceAll(typed, " ", ""), "]")
	pairs := strings.Split(typed, ",")
	var all []string
	for _, p := range entry.Properties {
		for _, value := range p.Values {
			all = append(all, p.Name+"="+value)
		}
	}
	at := slices.IndexFunc(pairs, func(pair string) bool { return !slices.Contains(all, pair) })
	if at < 0 {
		if !closed {
			texts = append(texts, typed)
		}
		at, pairs = len(pairs), append(pairs, "")
	}
	unfinished := pairs[at]
	for _, pair := range all {
		pairs[at] = ""
		property := pair[:strings.IndexByte(pair, '=')+1]
		given := slices.ContainsFunc(pairs, func(other string) bool { return strings.HasPrefix(other, property) })
		if !given && (strings.HasPrefix(pair, unfinished) || strings.HasPrefix(pair, property+unfinished)) {
			pairs[at] = pair
			texts = append(texts, strings.Join(pairs, ","))
		}
	}
	return texts
}
