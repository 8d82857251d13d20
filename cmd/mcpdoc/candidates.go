package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

// candidates is the protocols that a command line may mean. Resolving them is most
// of a command's time, so each rank waits until those before it have not sufficed.
type candidates struct {
	cmd     *cobra.Command
	flags   *selection
	project *site.Project
	ranks   [][]string // the names of the protocols, the likelier ones first
	// resolveIn is a project's Protocols, unless a command needs less.
	resolveIn func(project *site.Project, names ...string) ([]*model.Protocol, []source.Diagnostic)
}

func (c candidates) resolve(names ...string) ([]*model.Protocol, []source.Diagnostic) {
	return c.resolveIn(c.project, names...)
}

// candidates is the protocol that --protocol names, or else all of the project.
func (s *selection) candidates(cmd *cobra.Command) (candidates, error) {
	project, wanted, err := s.open(cmd)
	if err != nil {
		return candidates{}, err
	}
	c := candidates{cmd: cmd, flags: s, project: project, ranks: [][]string{wanted}, resolveIn: (*site.Project).Protocols}
	if len(wanted) == 0 {
		c.ranks = project.Ranks()
	}
	return c, nil
}

// candidatesInVersion resolves only the packets of the chosen version.
func (s *selection) candidatesInVersion(cmd *cobra.Command) (candidates, error) {
	// Starting the program nearly fills the first heap, so this comes first. It is not put
	// back, as that would start a collection which one packet never needs.
	whileLoading.set()
	c, err := s.candidates(cmd)
	c.resolveIn = func(project *site.Project, names ...string) ([]*model.Protocol, []source.Diagnostic) {
		return resolvePackets(project, names, s.version)
	}
	return c, err
}

func resolvePackets(project *site.Project, names []string, version string) (protocols []*model.Protocol, problems []source.Diagnostic) {
	inputs, problems := project.Definitions(names...)
	for _, input := range inputs {
		p, mistakes := resolve.Packets(input, version)
		problems = append(problems, mistakes...)
		if p != nil {
			protocols = append(protocols, p)
		}
	}
	return protocols, problems
}

// load resolves the protocols of a rank, and prints their mistakes.
func (c candidates) load(names []string) ([]*model.Protocol, error) {
	protocols, problems := c.resolve(names...)
	return protocols, report(c.cmd, c.project, problems)
}

// likeliest resolves the first rank of the protocols that the flags allow.
func (s *selection) likeliest(cmd *cobra.Command) ([]*model.Protocol, error) {
	c, err := s.candidates(cmd)
	if err != nil {
		return nil, err
	}
	return c.load(c.ranks[0])
}

// onlyFitting returns the one protocol that the command line can mean, and all
// that were resolved to find it. fits says why the command's other arguments rule
// one out.
func (c candidates) onlyFitting(fits func(*model.Protocol) error) (found *model.Protocol, resolved []*model.Protocol, err error) {
	var reasons []error
	for rank, names := range c.ranks {
		protocols, err := c.load(names)
		if err != nil {
			return nil, nil, err
		}
		resolved = append(resolved, protocols...)
		var choices []string
		var unfit []error
		for _, p := range protocols {
			if err := fits(p); err != nil {
				unfit = append(unfit, err)
				continue
			}
			found, choices = p, append(choices, "--protocol "+p.Name)
		}
		switch {
		case len(choices) > 1:
			return nil, nil, usagef("several protocols fit; choose %s", strings.Join(choices, " or "))
		case found != nil && rank > 0:
			fmt.Fprintf(c.cmd.ErrOrStderr(), "mcpdoc: only %s fits, so using that\n", choices[0])
			return found, resolved, nil
		case found != nil:
			return found, resolved, nil
		case rank == 0 || allLackVersion(reasons) && !allLackVersion(unfit):
			reasons = unfit
		}
	}
	return nil, nil, usageError{c.withVersionAdvice(errors.Join(relevant(reasons)...), resolved, fits)}
}

func lacksVersion(reason error) bool {
	_, is := errors.AsType[*model.VersionError](reason)
	return is
}

func allLackVersion(reasons []error) bool {
	return !slices.ContainsFunc(reasons, func(reason error) bool { return !lacksVersion(reason) })
}

// relevant leaves out the protocols that lack the version, if any other has it.
func relevant(reasons []error) []error {
	if allLackVersion(reasons) {
		return reasons
	}
	return slices.DeleteFunc(reasons, lacksVersion)
}
