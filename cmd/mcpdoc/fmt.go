package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"mcpdoc/model/resolve"
	"mcpdoc/site"
)

func fmtCommand() *cobra.Command {
	var checkOnly bool
	cmd := &cobra.Command{
		Use:   "fmt [PATH]",
		Short: "Put definitions in the canonical form",
		Long: `Put definitions in the canonical form, and list the files that change. Comments
stay, and so does the meaning. A protocol with a syntax error is left as it is.`,
		Example: `  mcpdoc fmt
  mcpdoc fmt --check            # change nothing; exit with 1 if a file would change`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			if project.IsBundled() && !checkOnly {
				return errBundled
			}
			return formatProject(cmd, project, checkOnly)
		},
	}
	cmd.Flags().BoolVar(&checkOnly, "check", false, "only list the files that would change")
	return cmd
}

var errBundled = usagef("the bundled project cannot be changed; name a project of your own")

func formatProject(cmd *cobra.Command, project *site.Project, checkOnly bool) error {
	inputs, problems := project.Definitions()
	changed := false
	for _, input := range inputs {
		texts, mistakes := resolve.Format(input)
		problems = append(problems, mistakes...)
		for i, text := range texts {
			path, saved := project.Path(input.Files[i].Name), input.Files[i].Text
			if !project.IsBundled() {
				// Line ends and a byte order mark count too, and reading drops those.
				data, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				saved = string(data)
			}
			if text == saved {
				continue
			}
			if changed = true; !checkOnly {
				if err := site.ReplaceFile(path, []byte(text)); err != nil {
					return err
				}
			}
			fmt.Fprintln(cmd.OutOrStdout(), path)
		}
	}
	if err := report(cmd, project, problems); err != nil || !changed || !checkOnly {
		return err
	}
	return errReported
}
