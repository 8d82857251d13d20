package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

func fmtCommand() *cobra.Command {
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "fmt [PATH]",
		Short: "Put definitions in the canonical form",
		Long: `Put definitions in the canonical form, and list the files that change. Comments
stay, and so do the meaning, the encoding and the line endings. A protocol with a
syntax error is left as it is.`,
		Example: `  mcpdoc fmt
  mcpdoc fmt --check            # change nothing; exit with 1 if a file would change`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			return formatProject(cmd, project, checkOnly)
		},
	}
	cmd.Flags().BoolVar(&checkOnly, "check", false, "only list the files that would change")
	return cmd
}

func formatProject(cmd *cobra.Command, project *site.Project, checkOnly bool) error {
	if !checkOnly {
		if err := prepareToEdit(project); err != nil {
			return err
		}
	}
	inputs, problems := project.Definitions()
	changed := map[*source.File]string{}
	for _, input := range inputs {
		texts, mistakes := resolve.Format(input)
		if !source.Usable(mistakes) {
			problems = append(problems, mistakes...)
		}
		for i, text := range texts {
			if file := input.Files[i]; text != file.Text {
				changed[file] = text
			}
		}
	}
	if !checkOnly {
		if err := saveTexts(cmd, project, changed); err != nil {
			return err
		}
	}
	for _, file := range inOrder(changed) {
		fmt.Fprintln(cmd.OutOrStdout(), project.Path(file.Name))
	}

	if err := report(cmd, project, source.Sort(append(problems, tolerableMistakes(project)...))); err != nil {
		return err
	}
	if checkOnly && len(changed) > 0 {
		return errReported
	}
	return nil
}

// tolerableMistakes finds those that stop no command but check and build, and
// so are easily missed. It reads the files anew, as formatting moves their lines.
func tolerableMistakes(project *site.Project) []source.Diagnostic {
	_, mistakes := project.Protocols()
	return slices.DeleteFunc(mistakes, func(d source.Diagnostic) bool { return !d.Tolerable })
}
