package main

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

// openProject opens the PATH that is the first of args, if there is one.
func openProject(cmd *cobra.Command, args ...string) (*site.Project, error) {
	path := ""
	if len(args) > 0 {
		path = args[0]
	}
	project, err := site.Open(path)
	if err == nil && project.IsBundled() {
		fmt.Fprintln(cmd.ErrOrStderr(), "mcpdoc: no project in this folder, so using the bundled one")
	}
	return project, err
}

// completePath offers what can be a PATH.
func completePath(_ *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return []cobra.Completion{"nmp"}, cobra.ShellCompDirectiveFilterFileExt
}

// report prints a project's mistakes, and returns errReported unless the project
// can be used despite them.
func report(cmd *cobra.Command, project *site.Project, problems []source.Diagnostic) error {
	err := refuse(cmd, project, problems)
	if source.Usable(problems) {
		return nil
	}
	return err
}

// refuse prints a project's mistakes, and returns errReported if it has any.
func refuse(cmd *cobra.Command, project *site.Project, problems []source.Diagnostic) error {
	if len(problems) == 0 {
		return nil
	}
	printProblems(cmd.ErrOrStderr(), project, problems)
	return errReported
}

func printProblems(w io.Writer, project *site.Project, problems []source.Diagnostic) {
	for _, problem := range locate(project, problems) {
		fmt.Fprintln(w, problem)
	}
	fmt.Fprintln(w, model.Plural(len(problems), "error"))
}

// locate names the files from the current folder, where an editor looks for them.
func locate(project *site.Project, problems []source.Diagnostic) []source.Diagnostic {
	located := slices.Clone(problems)
	for i := range located {
		located[i].File = project.Path(located[i].File)
	}
	return located
}
