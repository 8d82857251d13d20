// Mcpdoc turns definitions of Minecraft packets into a documentation site, and
// compares, decodes and encodes those packets.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// The exit codes.
const (
	exitDone  = 0
	exitFault = 1 // faulty input
	exitUsage = 2
)

// errReported ends a command with exitFault, after it has said why by itself.
var errReported = errors.New("already reported")

// usageError ends a command with exitUsage. Any other error gives exitFault.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// streams are the standard streams. A command reaches them through
// cmd.InOrStdin, cmd.OutOrStdout and cmd.ErrOrStderr.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func main() { os.Exit(run(os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr})) }

func run(args []string, std streams) int {
	root := rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(std.in)
	root.SetOut(std.out)
	root.SetErr(std.err)
	started := false
	onStart(root, func() { started = true })

	cmd, err := root.ExecuteC()
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, errReported):
		return exitFault
	case misused || !started:
		fmt.Fprintf(std.err, "mcpdoc: %v\nRun '%s --help' for usage.\n", err, cmd.CommandPath())
		return exitUsage
	}
	fmt.Fprintf(std.err, "mcpdoc: %v\n", err)
	return exitFault
}

// onStart calls f when a command's own code begins. An error before that is
// cobra's, and is about the command line.
func onStart(cmd *cobra.Command, f func()) {
	if body := cmd.RunE; body != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			f()
			return body(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onStart(sub, f)
	}
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "mcpdoc",
		Short: "Document, compare, decode and encode Minecraft packets",
		Long: `mcpdoc turns definitions of Minecraft packets into a documentation site, and
compares, decodes and encodes those packets.

PATH is a project (a folder with definitions/) or a single .nmp file. Without
one, mcpdoc uses the project that the current folder is in. Outside any, it uses
the bundled project: the game's protocols, those of some mods, and the manual.`,
		Example: `  mcpdoc serve                  # read the bundled reference and the manual
  mcpdoc init mymod             # start a project of your own`,
		Version:       programVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("mcpdoc {{.Version}}\n")
	root.AddCommand(
		initCommand(), serveCommand(), buildCommand(), checkCommand(), fmtCommand(), importCommand(), addVersionCommand(),
		diffCommand(), decodeCommand(), encodeCommand(), traceCommand(), lookupCommand(), exportCommand(), lspCommand(),
	)
	root.AddCommand(completionCommand())
	return root
}

// release is the version of a release archive. The linker sets it.
var release string

func programVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
