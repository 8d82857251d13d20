package main

import (
	"errors"
	"fmt"
	"slices"

	"mcpdoc/model"
	"mcpdoc/site"
)

// Inside a mod's project, a version that the mod lacks is mostly one of the game.

// withVersionAdvice adds other flags to the reason for which some protocols do not
// fit, if that is a missing version. fits says why the command cannot use a protocol.
func (c candidates) withVersionAdvice(reason error, tried []*model.Protocol, fits func(*model.Protocol) error) error {
	missing, lacks := errors.AsType[*model.VersionError](reason)
	if !lacks {
		return reason
	}
	advice := []error{reason}
	if c.flags.game == "" && missing.Version == c.flags.version {
		advice = append(advice, gameAdvice(tried, missing.Version)...)
	}
	if c.flags.protocol == "" && !c.project.IsBundled() {
		advice = append(advice, c.bundledAdvice(fits)...)
	}
	return errors.Join(advice...)
}

func gameAdvice(mods []*model.Protocol, version string) (advice []error) {
	for _, p := range mods {
		if _, err := p.OnGame(p.Latest(), version); err == nil {
			advice = append(advice, fmt.Errorf("for %s on that version of the game, give --game %s instead", p.Name, version))
		}
	}
	return advice
}

// bundledAdvice names the likeliest bundled protocols that fit, of those that
// the project does not hide with one of the same name.
func (c candidates) bundledAdvice(fits func(*model.Protocol) error) (advice []error) {
	for _, names := range site.Bundled().Ranks() {
		protocols, _ := c.resolveIn(site.Bundled(), names...)
		for _, p := range protocols {
			if !slices.Contains(c.project.ProtocolNames(), p.Name) && fits(p) == nil {
				advice = append(advice, fmt.Errorf("for the bundled %s, give --protocol %s", p.Title, p.Name))
			}
		}
		if len(advice) > 0 {
			break
		}
	}
	return advice
}
