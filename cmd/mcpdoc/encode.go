package main

import "github.com/spf13/cobra"

func encodeCommand() *cobra.Command { return &cobra.Command{Use: "encode"} }
