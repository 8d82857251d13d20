package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/site/starter"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init DIR",
		Short: "Start a project",
		Long: `Init writes a small working project into DIR: one plugin channel in two
versions, a guide, and the files that publish it on Netlify or GitHub Pages. It
overwrites nothing.`,
		Example: `  mcpdoc init mymod
  mcpdoc serve mymod`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 || args[0] == "" {
				return usagef("init needs one folder to write into; . is the current one")
			}
			return nil
		},
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
		RunE: func(cmd *cobra.Command, args []string) error {
			paths, err := starter.Write(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			dir := args[0]
			if strings.Contains(dir, " ") {
				dir = `"` + dir + `"`
			}
			fmt.Fprintln(cmd.OutOrStdout(), strings.Join(paths, "\n"))
			fmt.Fprintln(cmd.ErrOrStderr(), "See the site with: mcpdoc serve", dir)
			return nil
		},
	}
}
