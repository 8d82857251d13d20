package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/author/protodef"
	"mcpdoc/model/author/save"
)

func importCommand() *cobra.Command {
	var out, edition string
	cmd := &cobra.Command{
		Use:   "import minecraft-data DATA_DIR --out DIR",
		Short: "Turn minecraft-data's ProtoDef files into definitions",
		Long: `Merge every release of one edition in a copy of minecraft-data into definitions
with history markers. DIR becomes one protocol's folder, and must be empty or new.

A packet with a construct that the language cannot express is written as plain
Bytes. Each such construct is named, and the exit code is then 1.`,
		Example: `  npm install minecraft-data
  mcpdoc import minecraft-data node_modules/minecraft-data --out definitions/java
  mcpdoc import minecraft-data node_modules/minecraft-data --edition bedrock --out definitions/old`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "minecraft-data" {
				return usagef("cannot import %q; the only format is minecraft-data", args[0])
			}
			if out == "" {
				return usagef("--out needs the name of a folder")
			}
			if edition == "" && protodef.Editions[filepath.Base(out)] != nil {
				edition = filepath.Base(out)
			}
			from := protodef.Editions[cmp.Or(strings.ToLower(edition), "java")]
			if from == nil {
				return usagef("--edition must be java or bedrock")
			}
			// Cleaned, it is the same folder for the check below as for the files.
			return importMinecraftData(cmd, from, args[1], filepath.Clean(out))
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` to write, such as definitions/java")
	cmd.Flags().StringVar(&edition, "edition", "", "the `EDITION`: java or bedrock (default: bedrock if DIR has that name, or else java)")
	_ = cmd.RegisterFlagCompletionFunc("edition", cobra.FixedCompletions(slices.Sorted(maps.Keys(protodef.Editions)), cobra.ShellCompDirectiveNoFileComp))
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

func importMinecraftData(cmd *cobra.Command, edition *protodef.Edition, dataDir, out string) error {
	if err := save.Repair(out); err != nil {
		return err
	}
	if entries, err := os.ReadDir(out); len(entries) > 0 {
		return fmt.Errorf("%s already has files; name an empty or new folder", out)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	result, err := edition.Import(os.DirFS(dataDir))
	if err != nil {
		return fmt.Errorf("%s: %w", dataDir, err)
	}
	var changes []save.Change
	for _, name := range slices.Sorted(maps.Keys(result.Files)) {
		changes = append(changes, save.Create(name, []byte(result.Files[name])))
	}
	if err := save.All(cmd.Context(), out, changes); err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "imported %s in %s into %s\n", model.Plural(result.Packets, "packet"), model.Plural(result.Versions, "version"), out)
	for _, reason := range result.Skipped {
		fmt.Fprintln(cmd.ErrOrStderr(), "mcpdoc:", reason)
	}
	if len(result.Skipped) > 0 {
		return errReported
	}
	return nil
}
