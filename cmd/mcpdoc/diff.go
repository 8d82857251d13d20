package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	diffreport "mcpdoc/model/diff/report"
	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/site"
)

func diffCommand() *cobra.Command {
	var chosen selection
	var format, baseURL string
	formats := slices.Sorted(maps.Keys(diffreport.Formats))
	cmd := &cobra.Command{
		Use:   "diff FROM TO [PACKET]",
		Short: "Show what changed between two versions",
		Long: `Diff shows what changed, on the wire, in name or as a note tells, between two
versions in either order. A version is a protocol number, a release name or latest.

PACKET narrows it to one packet and the types that changed under it. It is a
name, an alias, a full name such as play/clientbound/keep-alive, or a type such
as types/slot. It can also be a registry, such as registries/item, or a subject of
a legend, such as metadata/player.`,
		Example: `  mcpdoc diff 1.20.4 1.21.5
  mcpdoc diff 772 773 SpawnEntity
  mcpdoc diff --protocol openboatutils 9 latest --format markdown`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 || len(args) > 3 {
				return usagef("diff needs two versions, and takes at most one packet")
			}
			return nil
		},
		ValidArgsFunction: func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) >= 2 {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return chosen.completeVersion(cmd, args, typed)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			write := diffreport.Formats[format]
			if write == nil {
				return usagef("there is no format %q; choose %s", format, strings.Join(formats, " or "))
			}
			if err := site.CheckBaseURL(baseURL); err != nil {
				return usagef("--base-url %v", err)
			}
			c, err := chosen.candidates(cmd)
			if err != nil {
				return err
			}
			var changes *diff.Report
			_, protocols, err := c.onlyFitting(func(p *model.Protocol) error {
				p, err := chosen.onGame(p, args[:2]...)
				if err != nil {
					return err
				}
				found, err := compareVersions(p, args[0], args[1], args[2:])
				if err == nil {
					changes = found
				}
				return err
			})
			if err != nil {
				return err
			}
			published := render.New(render.Project{BaseURL: cmp.Or(baseURL, c.project.BaseURL()), Protocols: protocols})
			_, err = io.WriteString(cmd.OutOrStdout(), write(changes, published.Texts()))
			return err
		},
	}
	cmd.Flags().StringVar(&baseURL, "base-url", "", "the site's `URL`, for the links in notes (default: base_url in mcpdoc.toml)")
	chosen.addFlags(cmd)
	chosen.addGameFlag(cmd)
	cmd.Flags().StringVar(&format, "format", "text", "the output's `FORMAT`: text, markdown or json")
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

// compareVersions compares the whole protocol, or only what subject names.
func compareVersions(p *model.Protocol, fromText, toText string, subject []string) (*diff.Report, error) {
	from, err := p.FindVersion(fromText)
	if err != nil {
		return nil, err
	}
	to, err := p.FindVersion(toText)
	if err != nil {
		return nil, err
	}
	var differ diff.Differ
	if len(subject) == 0 {
		return differ.Protocol(p, from, to), nil
	}
	if meansLegend(p, subject[0]) {
		return compareLegend(p, from, to, subject[0])
	}
	if r := registryMeant(p, subject[0]); r != nil {
		if r.In[from.Index] == nil && r.In[to.Index] == nil {
			return nil, fmt.Errorf("the registry %s is in neither %s nor %s", r.Name, from.Key(), to.Key())
		}
		return new(diff.Differ).Registry(r, from, to).Report(p, from, to), nil
	}
	e, err := compareNamed(&differ, p, from, to, subject[0])
	if err != nil {
		return nil, err
	}
	if e.Def() == nil {
		return nil, fmt.Errorf("%s is in neither %s nor %s", e.Path(), from.Key(), to.Key())
	}
	return e.Report(p, from, to), nil
}

// registryMeant returns the registry that a name selects, or nil. A packet or a
// type that has the name wins.
func registryMeant(p *model.Protocol, name string) *model.Registry {
	if len(p.FindPackets(name, nil)) > 0 || p.FindType(name) != nil {
		return nil
	}
	return p.Registries.Find(strings.TrimPrefix(name, "registries/"))
}

func compareNamed(differ *diff.Differ, p *model.Protocol, from, to *model.Version, name string) (diff.Entry, error) {
	packets := p.FindPackets(name, func(h *model.PacketHistory) bool { return h.In[from.Index] != nil || h.In[to.Index] != nil })
	if len(packets) == 0 {
		packets = p.FindPackets(name, nil)
	}
	typ := p.FindType(strings.TrimPrefix(name, "types/"))
	// A type's own name wins over a packet's alias.
	if typ != nil && (len(packets) == 0 || model.Fold(packets[0].Name) != model.Fold(name)) {
		return differ.Type(typ, from, to), nil
	}
	if len(model.WithoutTwin(packets)) == 1 {
		return differ.Packet(packets[0], from, to), nil
	}
	var names []string
	if len(packets) > 1 {
		for _, h := range packets {
			names = append(names, h.Path())
		}
		return diff.Entry{}, fmt.Errorf("several packets are called %q; choose %s", name, strings.Join(names, " or "))
	}
	for _, h := range p.Packets {
		names = append(names, h.Name)
	}
	for _, h := range p.Types {
		names = append(names, h.Name)
	}
	for _, r := range p.Registries.All() {
		names = append(names, "registries/"+r.Name)
	}
	problem := fmt.Sprintf("%s has no packet or type %q", p.Name, name)
	if advice := source.DidYouMean(name, names); advice != "" {
		problem += "; " + advice
	}
	return diff.Entry{}, errors.New(problem)
}
