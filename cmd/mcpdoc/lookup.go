package main

import (
	"bufio"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

func lookupCommand() *cobra.Command {
	var s selection
	cmd := &cobra.Command{
		Use:   "lookup REGISTRY [ID|NAME...]",
		Short: "Find the name of an ID in a registry, or the ID of a name",
		Long: `Lookup prints a line for each ID or name: the ID, a tab and the name. Without
any, it prints the whole registry.

A name may leave out "minecraft:". A block state's properties may come in any
order, and those that are left out take their defaults.

In place of a registry it takes a subject of a legend, such as metadata/zombie,
and prints each number with its name and type. A number that is asked for also
shows its flags or values. The legend's name alone lists its subjects.`,
		Example: `  mcpdoc lookup --version 1.21.4 item 812 diamond_sword
  mcpdoc lookup block_state 'birch_leaves[persistent=true,distance=5]'
  mcpdoc lookup --version 1.12.2 entity_type
  mcpdoc lookup --version 1.21.4 metadata/zombie`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: s.completeLookup,
		RunE: func(cmd *cobra.Command, args []string) error {
			protocol, version, err := s.loadHolder(cmd, args[0])
			if err != nil {
				return err
			}
			if protocol.Registries.Find(args[0]) == nil {
				return lookUpLegend(cmd, protocol, version, args[0], args[1:])
			}
			table, err := protocol.Registries.Table(args[0], version)
			if err != nil {
				return err
			}
			return printEntries(cmd, table, args[1:])
		},
	}
	s.addFlags(cmd)
	s.addVersionFlag(cmd)
	return cmd
}

// loadHolder returns the one protocol that has the chosen version, and a registry
// or a legend with a name.
func (s *selection) loadHolder(cmd *cobra.Command, name string) (*model.Protocol, *model.Version, error) {
	c, err := s.candidatesInVersion(cmd)
	if err != nil {
		return nil, nil, err
	}
	resolveIn := c.resolveIn
	c.resolveIn = func(project *site.Project, names ...string) ([]*model.Protocol, []source.Diagnostic) {
		protocols, problems := resolveIn(project, names...)
		return withRegistries(protocols), problems
	}
	protocol, _, err := c.onlyFitting(func(p *model.Protocol) error {
		p, _, err := s.versionOf(p)
		if err == nil && p.Registries.Find(name) == nil && legendOf(p, name) == nil {
			return unknownRegistry(p, name)
		}
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	return s.versionOf(protocol)
}

// withRegistries leaves out the protocols that have none, unless that is all of them.
func withRegistries(protocols []*model.Protocol) (found []*model.Protocol) {
	for _, p := range protocols {
		if p.Registries != nil {
			found = append(found, p)
		}
	}
	if len(found) == 0 {
		return protocols
	}
	return found
}

func registryNames(p *model.Protocol) (names []string) {
	for _, registry := range p.Registries.All() {
		names = append(names, registry.Name)
	}
	for _, legend := range p.Legends.All() {
		names = append(names, legend.Name)
	}
	return names
}

func unknownRegistry(p *model.Protocol, name string) error {
	if p.Registries == nil {
		return fmt.Errorf("%s has no registries", p.Name)
	}
	name, _, _ = strings.Cut(name, "/")
	return fmt.Errorf("%s has no registry %q; %s", p.Name, name, nearestOrAll(name, registryNames(p)))
}

// printEntries answers every query, even after one that fails.
func printEntries(cmd *cobra.Command, table *model.Table, queries []string) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	if len(queries) == 0 {
		for id, name := range table.All() {
			fmt.Fprintf(out, "%d\t%s\n", id, name)
		}
	}
	var failed error
	for _, query := range queries {
		id, err := findID(table, query)
		if err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "mcpdoc: %v\n", err)
			failed = errReported
			continue
		}
		fmt.Fprintf(out, "%d\t%s\n", id, table.Name(id))
	}
	return cmp.Or(out.Flush(), failed)
}

// findID reads a name, or an ID in decimal or hex.
func findID(table *model.Table, query string) (int64, error) {
	digits, isHex := strings.CutPrefix(strings.ToLower(strings.TrimSpace(query)), "0x")
	base := 10
	if isHex {
		base = 16
	}
	id, err := strconv.ParseInt(digits, base, 64)
	switch {
	case err != nil:
		return table.ID(query)
	case table.At(id) == nil:
		return 0, fmt.Errorf("%s has no entry with the ID %d", table.Registry, id)
	}
	return id, nil
}

func (s *selection) completeLookup(cmd *cobra.Command, args []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	if len(args) == 0 {
		protocols, err := s.likeliest(cmd)
		if err != nil {
			return nil, cobra.ShellCompDirectiveError
		}
		for _, p := range protocols {
			names = append(names, registryNames(p)...)
		}
		return names, cobra.ShellCompDirectiveNoFileComp
	}
	protocol, version, err := s.loadHolder(cmd, args[0])
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	table, err := protocol.Registries.Table(args[0], version)
	if err != nil {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	for _, entry := range table.Entries {
		names = append(names, strings.TrimPrefix(entry.Name, table.Namespace+":"))
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}
