package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/site"
	"mcpdoc/site/build"
)

func buildCommand() *cobra.Command {
	var options build.Options
	cmd := &cobra.Command{
		Use:   "build [PATH]",
		Short: "Write the site as static files",
		Long: `Build checks a project and writes its site into a folder. It rewrites only the
files that changed, and removes only files that an earlier build wrote. If the
project has mistakes, the folder stays as it was.`,
		Example: `  mcpdoc build
  mcpdoc build docs --out site --base-url https://example.org/mymod/
  mcpdoc build --protocol openboatutils`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := site.CheckBaseURL(options.BaseURL); err != nil {
				return usagef("--base-url %v", err)
			}
			if options.Out == "" {
				return usagef("--out needs the name of a folder")
			}
			start := time.Now()
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			if len(args) == 0 && !cmd.Flags().Changed("out") {
				options.Out = project.Path(options.Out) // at the top of the project, wherever in it the command is run
			}
			for i, typed := range options.Protocols {
				name, found := findProtocol(project, typed)
				if !found {
					return usagef("the project has no protocol %q; %s", typed, nearestOrAll(typed, project.ProtocolNames()))
				}
				options.Protocols[i] = name
			}
			bar := newProgress(cmd.ErrOrStderr(), "Building")
			renewLimit, restoreLimit := limitMemory()
			defer restoreLimit()
			restorePace := whileBuilding.set()
			defer restorePace()
			options.Progress = func(done, total int) {
				bar.set(done, total)
				renewLimit()
			}
			built, problems, err := build.Run(project, options)
			bar.clear()
			if err != nil {
				return err
			}
			if err := refuse(cmd, project, problems); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Built %s into %s in %s: %d written, %d removed\n",
				model.Plural(built.Files, "file"), options.Out, time.Since(start).Round(time.Millisecond), built.Written, built.Removed)
			return err
		},
	}
	cmd.Flags().StringVar(&options.Out, "out", "public", "the `FOLDER` to write into")
	cmd.Flags().StringVar(&options.BaseURL, "base-url", "", "the `URL` or path at which the site is hosted (default: base_url in mcpdoc.toml)")
	cmd.Flags().StringSliceVar(&options.Protocols, "protocol", nil, "leave out all protocols but the one of this `NAME`; may be repeated")
	_ = cmd.MarkFlagDirname("out")
	return cmd
}
