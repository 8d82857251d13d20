package main

import "github.com/spf13/cobra"

func addVersionCommand() *cobra.Command { return &cobra.Command{Use: "add-version"} }
