package protocoljson

import "mcpdoc/model"

// game is the versions of the game on which a mod has the document's layouts.
type game struct {
	Protocol string `json:"protocol"`
	Versions []int  `json:"versions"`
}

func gameOf(p *model.Protocol, v *model.Version) *game {
	if v.Game == nil {
		return nil
	}
	g := &game{Protocol: p.Uses.Name}
	for _, played := range v.Game.Versions {
		g.Versions = append(g.Versions, played.Number)
	}
	return g
}
