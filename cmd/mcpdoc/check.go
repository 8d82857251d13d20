package main

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"mcpdoc/model/source"
	"mcpdoc/site"
)

func checkCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "check [PATH]",
		Short: "Report every mistake in a project",
		Long: `Check reports every mistake in a project's definitions, examples, links, pages
and settings. It prints nothing when there is none.`,
		Example: `  mcpdoc check
  mcpdoc check packets.nmp --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			problems := site.Check(project)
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
	return cmd
}
