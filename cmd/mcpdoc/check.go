package main

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"mcpdoc/model/source"
	"mcpdoc/site"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	var against string
	cmd := &cobra.Command{
		Use:   "check [PATH]",
		Short: "Report every mistake in a project",
		Long: `Check reports every mistake in a project's definitions, examples, links, pages
and settings. It prints nothing when there is none.

With --against, it also reports each edit that would change the bytes or the IDs
of a version that is already released.`,
		Example: `  mcpdoc check
  mcpdoc check packets.nmp --json
  mcpdoc check --against main`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			problems := site.Check(project)
			if cmd.Flags().Changed("against") {
				changes, err := releasedChanges(cmd, project, against)
				if err != nil {
					return err
				}
				problems = append(problems, changes...)
			}
			if !asJSON {
				return refuse(cmd, project, problems)
			}
			encoder := json.NewEncoder(cmd.OutOrStdout())
			encoder.SetEscapeHTML(false)
			encoder.SetIndent("", "  ")
			if err := encoder.Encode(append([]source.Diagnostic{}, locate(project, problems)...)); err != nil || len(problems) == 0 {
				return err
			}
			return errReported
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the mistakes to standard output as a JSON array")
	cmd.Flags().StringVar(&against, "against", "", "the released definitions: a Git `REF`, or the folder of a project")
	return cmd
}

func releasedChanges(cmd *cobra.Command, project *site.Project, against string) ([]source.Diagnostic, error) {
	if against == "" { // as from a script whose variable is not set
		return nil, usagef("--against needs a Git ref or a folder")
	}
	changes, err := site.CheckAgainst(cmd.Context(), project, against)
	if errors.Is(err, site.ErrNothingReleased) {
		fmt.Fprintf(cmd.ErrOrStderr(), "mcpdoc: nothing is released in %s, as %v\n", against, err)
		return nil, nil
	}
	return changes, err
}
