package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

// selection is the flags that choose a project, a protocol and a version.
type selection struct {
	source, protocol, version, game string

	home *site.Project // the user's own once it is open, even if --protocol names a bundled one
}

// addFlags gives a command --source and --protocol.
func (s *selection) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.source, "source", "", "the project or .nmp file at `PATH` (default: the project that this folder is in, or else the bundled one)")
	cmd.Flags().StringVar(&s.protocol, "protocol", "", "the protocol's `NAME`: one of the project, or a bundled one")
	_ = cmd.RegisterFlagCompletionFunc("protocol", s.completeProtocol)
}

// addVersionFlag gives a command --version and --game.
func (s *selection) addVersionFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.version, "version", "latest", "the `VERSION`: a protocol number, a release name or latest")
	_ = cmd.RegisterFlagCompletionFunc("version", s.completeVersion)
	s.addGameFlag(cmd)
}

func (s *selection) addGameFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.game, "game", "", "for a mod, the `VERSION` of the game (default: the newest that it runs on)")
}

// onGame returns a protocol as some of its versions are on the game of --game.
func (s *selection) onGame(p *model.Protocol, versions ...string) (*model.Protocol, error) {
	if s.game == "" {
		return p, nil
	}
	chosen := p
	for _, text := range versions {
		v, err := p.FindVersion(text)
		if err != nil {
			return nil, err
		}
		on, err := p.OnGame(v, s.game)
		if err != nil {
			return nil, err
		}
		if on != p { // a variant has all versions on its game, but the main protocol only some
			chosen = on
		}
	}
	return chosen, nil
}

// versionOf returns the version that --version and --game select, and the protocol that holds it.
func (s *selection) versionOf(p *model.Protocol) (*model.Protocol, *model.Version, error) {
	p, err := s.onGame(p, s.version)
	if err != nil {
		return nil, nil, err
	}
	v, err := p.FindVersion(s.version)
	return p, v, err
}

// open returns the project, and the protocol that --protocol names, if it does.
// The project is the bundled one if only that has a protocol of the name.
func (s *selection) open(cmd *cobra.Command) (*site.Project, []string, error) {
	project, err := openProject(cmd, s.source)
	s.home = project
	if err != nil || s.protocol == "" {
		return project, nil, err
	}
	for _, holder := range []*site.Project{project, site.Bundled()} {
		if name, found := findProtocol(holder, s.protocol); found {
			return holder, []string{name}, nil
		}
	}
	names := project.ProtocolNames()
	if len(names) == 0 {
		return project, nil, nil // reading it will say why it has none
	}
	advice := cmp.Or(source.DidYouMean(s.protocol, selectable(project)), "it has "+strings.Join(names, ", "))
	return nil, nil, usagef("the project has no protocol %q; %s", s.protocol, advice)
}

// findProtocol returns the name of a project's protocol, however it was typed.
func findProtocol(project *site.Project, typed string) (name string, found bool) {
	for _, name := range project.ProtocolNames() {
		if model.Fold(name) == model.Fold(typed) {
			return name, true
		}
	}
	return "", false
}

// selectable lists what --protocol can name in a project.
func selectable(project *site.Project) []string {
	names := append(project.ProtocolNames(), site.Bundled().ProtocolNames()...)
	slices.Sort(names)
	return slices.Compact(names)
}

// nearestOrAll advises on a name that is not among those there are.
func nearestOrAll(name string, names []string) string {
	return cmp.Or(source.DidYouMean(name, names), "it has "+strings.Join(names, ", "))
}

func (s *selection) completeProtocol(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	project, err := site.Open(s.source)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	return selectable(project), cobra.ShellCompDirectiveNoFileComp
}

func (s *selection) completeVersion(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	protocols, err := s.likeliest(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	choices := []cobra.Completion{"latest"}
	for _, p := range protocols {
		for _, v := range slices.Backward(p.Versions) {
			choices = append(choices, v.Names...)
			if v.Revision == "" {
				choices = append(choices, v.Key())
			}
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveKeepOrder
}
