package render

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/render/urls"
)

// RoutesNear is Routes without the protocols that a path is no part of, and for a path in a
// version without most pages outside that, so that finding one page takes no time for those.
// Its sitemap is as partial.
func (s *Site) RoutesNear(path string) []Route {
	p := protocolAt(withVariants(s.project.Protocols), path)
	if p == nil {
		return s.near.Get(vicinity{}, func() []Route { return s.routes(nil, nil) })
	}
	v := versionAt(p, path)
	return s.near.Get(vicinity{p, v}, func() []Route { return s.routes([]*model.Protocol{p}, v) })
}

// vicinity is the protocol and the version that a path lies in, as far as it does.
type vicinity struct {
	protocol *model.Protocol
	version  *model.Version
}

func versionAt(p *model.Protocol, path string) *model.Version {
	for _, v := range p.Versions {
		if strings.HasPrefix(path, urls.Version(p, v)) {
			return v
		}
	}
	return nil
}
