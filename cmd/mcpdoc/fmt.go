package main

import "github.com/spf13/cobra"

func fmtCommand() *cobra.Command { return &cobra.Command{Use: "fmt"} }
