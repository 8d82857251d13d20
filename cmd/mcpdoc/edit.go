package main

import (
	"cmp"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"mcpdoc/model/author/save"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

// prepareToEdit comes before a command reads the files that it means to change.
func prepareToEdit(project *site.Project) error {
	if project.IsBundled() {
		return usagef("the bundled project cannot be changed; name a project of your own")
	}
	return save.Repair(project.Path("."))
}

// saveTexts gives files of a project their new texts: all of them, or none.
func saveTexts(cmd *cobra.Command, project *site.Project, texts map[*source.File]string) error {
	var changes []save.Change
	for _, file := range inOrder(texts) {
		change, err := save.Edit(project.Path("."), file, texts[file])
		if err != nil {
			return err
		}
		changes = append(changes, change)
	}
	return save.All(cmd.Context(), project.Path("."), changes)
}

func inOrder(texts map[*source.File]string) []*source.File {
	return slices.SortedFunc(maps.Keys(texts), func(a, b *source.File) int { return cmp.Compare(a.Name, b.Name) })
}
