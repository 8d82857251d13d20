package main

import (
	"io"

	"github.com/spf13/cobra"

	"mcpdoc/model/author/lsp"
	"mcpdoc/site/workspace"
)

func lspCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, for an editor",
		Long: `Speak the Language Server Protocol on standard input and output. An editor starts
this by itself, to show the mistakes in definitions as they are typed, and to
complete, explain, find, rename and format names. The manual's page "Editors" has
the settings for VS Code, Neovim and Helix.`,
		Example:           "  mcpdoc lsp    # as the server's command, in the editor's settings",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			whileEditing.set()
			editor := struct {
				io.ReadCloser
				io.Writer
			}{io.NopCloser(cmd.InOrStdin()), cmd.OutOrStdout()}
			return lsp.Serve(cmd.Context(), editor, workspace.Disk{}, programVersion())
		},
	}
	cmd.Flags().Bool("stdio", true, "has no effect; some editors add it")
	return cmd
}
