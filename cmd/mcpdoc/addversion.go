package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"mcpdoc/model"
	"mcpdoc/model/author/addversion"
)

func addVersionCommand() *cobra.Command {
	var s selection
	var request addversion.Request
	cmd := &cobra.Command{
		Use:   "add-version NUMBER REPORT",
		Short: "Add a game version, with the IDs of Mojang's reports",
		Long: `Add a version after the latest, and extend the ID chains from REPORT, the
packets.json of the game's data generator or its folder. Packets are matched by
alias. Those that are gone are removed, and those that are new are listed for you
to define. Layouts carry over, so check them against the game.

The registries follow the registries.json and blocks.json beside REPORT. One
that no report has is marked as unknown. An enum whose tags are a registry's IDs
follows that, and its new members are listed for you to give their fields.`,
		Example: `  mcpdoc add-version 778 generated/reports/packets.json --name 26.4`,
		Args:    cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			number, err := strconv.ParseUint(args[0], 10, 31)
			if err != nil {
				return usagef("%q is not a protocol number; give release names with --name", args[0])
			}
			request.Number = int(number)
			if err := readReports(&request, args[1]); err != nil {
				return err
			}
			return addVersion(cmd, &s, request)
		},
	}
	s.addFlags(cmd)
	cmd.Flags().StringSliceVar(&request.Names, "name", nil, "a release `NAME` of the version; may be repeated")
	return cmd
}

// readReports takes the path of packets.json, or of its folder.
func readReports(request *addversion.Request, packets string) (err error) {
	if info, err := os.Stat(packets); err == nil && info.IsDir() {
		packets = filepath.Join(packets, "packets.json")
	}
	request.Report, err = readReport(packets, addversion.ParseReport)
	if err != nil {
		return err
	}
	request.Registries, err = readReport(filepath.Join(filepath.Dir(packets), "registries.json"), addversion.ParseRegistries)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	request.Blocks, err = readReport(filepath.Join(filepath.Dir(packets), "blocks.json"), addversion.ParseBlocks)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// readReport reads UTF-8, or the encoding that a byte order mark names.
func readReport[R any](path string, parse func([]byte) (R, error)) (report R, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return report, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err == nil {
		report, err = parse(text)
	}
	if err != nil {
		return report, fmt.Errorf("%s: %w", path, err)
	}
	return report, nil
}

func addVersion(cmd *cobra.Command, s *selection, request addversion.Request) error {
	c, err := s.candidates(cmd)
	if err != nil {
		return err
	}
	project := c.project
	if project.IsPartOfProtocol() {
		return usagef("a version is added to a whole protocol, and %s is only a part of one; give its project as --source", s.source)
	}
	if err := prepareToEdit(project); err != nil {
		return err
	}
	protocol, _, err := c.onlyFitting(request.Report.Covers)
	if err != nil {
		return err
	}
	inputs, problems := project.Definitions(protocol.Name)
	if len(inputs) == 0 {
		return refuse(cmd, project, problems)
	}
	result, err := addversion.Plan(inputs[0], request)
	if names, is := errors.AsType[*addversion.NamesError](err); is {
		printUnmatched(cmd.ErrOrStderr(), names.Gone, names.New)
	}
	if err != nil {
		return err
	}
	if err := saveTexts(cmd, project, result.Texts); err != nil {
		return err
	}
	out := cmd.OutOrStdout()
	fmt.Fprintf(out, "added %d to %s: %d renumbered, %d gone, %d new\n",
		request.Number, protocol.Name, result.Renumbered, len(result.Gone), len(result.New))
	printUnmatched(out, result.Gone, result.New)
	for _, change := range result.Registries {
		fmt.Fprintf(out, "registry %s: %s\n", change.Registry, describeChange(change))
	}
	for _, change := range result.Enums {
		fmt.Fprintf(out, "enum %s: %s\n", change.Enum, describeEnumChange(change))
	}
	return nil
}

func printUnmatched(out io.Writer, gone []*model.Packet, added []addversion.Entry) {
	for _, packet := range gone {
		fmt.Fprintf(out, "gone  %s %s\n", model.Hex(int64(packet.ID)), packet.History.Path())
	}
	for _, entry := range added {
		fmt.Fprintf(out, "new   %s %v\n", model.Hex(int64(entry.ID)), entry)
	}
}

func describeChange(change addversion.RegistryChange) string {
	if change.Unreported {
		return "in no report, so marked as unknown"
	}
	return fmt.Sprintf("%d new, %d moved, %s", change.New, change.Moved, counted(change.Gone, "gone"))
}

func describeEnumChange(change addversion.EnumChange) string {
	switch {
	case change.Unchecked:
		return "keeps its tags, which may be wrong, as " + change.Registry + " is unknown"
	case change.Obstacle != nil:
		return fmt.Sprintf("left for you to match with %s, because of a mistake: %v", change.Registry, change.Obstacle)
	}
	text := fmt.Sprintf("%d new, %d renumbered, %s", len(change.Added), change.Renumbered, counted(change.Gone, "gone"))
	if len(change.Unknown) > 0 {
		text += "; write the fields of " + strings.Join(change.Unknown, ", ")
	}
	return text
}

// counted gives "2 gone (sign, dirt)".
func counted(names []string, what string) string {
	if len(names) == 0 {
		return "0 " + what
	}
	return fmt.Sprintf("%d %s (%s)", len(names), what, strings.Join(names, ", "))
}
