package main

import "github.com/spf13/cobra"

// completionCommand replaces cobra's own, which answers an unknown shell with
// its help and exit code 0: text that the user's shell would then run.
func completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "completion bash|zsh|fish|powershell",
		Short: "Print a shell's completion script",
		Long: `Completion prints a script that completes commands, flags, protocols and
versions. Load it from your shell's start-up file.`,
		Example: `  source <(mcpdoc completion bash)
  source <(mcpdoc completion zsh)
  mcpdoc completion fish | source
  mcpdoc completion powershell | Out-String | Invoke-Expression`,
		ValidArgs: []cobra.Completion{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs),
		RunE: func(cmd *cobra.Command, args []string) error {
			root, out := cmd.Root(), cmd.OutOrStdout()
			switch args[0] {
			case "bash":
				return root.GenBashCompletionV2(out, true)
			case "zsh":
				return root.GenZshCompletion(out)
			case "fish":
				return root.GenFishCompletion(out, true)
			}
			return root.GenPowerShellCompletionWithDesc(out)
		},
	}
}
