package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"mcpdoc/model/author/protodef"
	"mcpdoc/model/source"
)

func importCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "import minecraft-data DATA_DIR --out DIR",
		Short: "Turn minecraft-data's ProtoDef files into definitions",
		Long: `Merge every Java Edition release in a copy of minecraft-data into definitions with
history markers. DIR becomes one protocol's folder, and must be empty or new.

A packet with a construct that the language cannot express is written as plain
Bytes. Each such construct is named, and the exit code is then 1.`,
		Example: `  npm install minecraft-data
  mcpdoc import minecraft-data node_modules/minecraft-data --out definitions/java`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if args[0] != "minecraft-data" {
				return usagef("cannot import %q; the only format is minecraft-data", args[0])
			}
			return importMinecraftData(cmd, args[1], out)
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` to write, such as definitions/java")
	_ = cmd.MarkFlagRequired("out")
	return cmd
}

func importMinecraftData(cmd *cobra.Command, dataDir, out string) error {
	if entries, err := os.ReadDir(out); len(entries) > 0 {
		return fmt.Errorf("%s already has files; name an empty or new folder", out)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	result, err := protodef.Import(os.DirFS(dataDir))
	if err != nil {
		return fmt.Errorf("%s: %w", dataDir, err)
	}
	for name, text := range result.Files {
		path := filepath.Join(out, filepath.FromSlash(name))
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			return err
		}
	}
	fmt.Fprintf(cmd.OutOrStdout(), "imported %s in %s into %s\n", source.Count(result.Packets, "packet"), source.Count(result.Versions, "version"), out)
	for _, reason := range result.Skipped {
		fmt.Fprintln(cmd.ErrOrStderr(), "mcpdoc:", reason)
	}
	if len(result.Skipped) > 0 {
		return errReported
	}
	return nil
}
