package schema

import (
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Site downloads the schemas of a site and the files beside them, each when it is
// first needed. It is not safe for concurrent use.
type Site struct {
	fetch   func(url string) ([]byte, error)
	schemas map[string]*Schema
	recent  map[string]download // since the last call of Retry
}

type download struct {
	data []byte
	err  error
}

// NewSite takes a function that returns a file with any gzip taken off.
func NewSite(fetch func(url string) ([]byte, error)) *Site {
	return &Site{fetch: fetch, schemas: map[string]*Schema{}, recent: map[string]download{}}
}

// Schema returns the schema at an address.
func (s *Site) Schema(url string) (*Schema, error) {
	if sc := s.schemas[url]; sc != nil {
		return sc, nil
	}
	data, err := s.download(url)
	if err != nil {
		return nil, err
	}
	folder := url[:strings.LastIndexByte(url, '/')+1]
	sc, err := Open(data, func(path string) ([]byte, error) { return s.download(folder + path) })
	s.schemas[url] = sc
	return sc, err
}

// Whole returns the protocol of the schema at an address, with every version unpacked.
func (s *Site) Whole(url string) (*model.Protocol, error) {
	sc, err := s.Schema(url)
	if err != nil {
		return nil, err
	}
	if err := sc.UnpackAll(); err != nil {
		return nil, err
	}
	return sc.Protocol, nil
}

// Channels finds plugin channels in some schemas, whose addresses are separated by
// spaces. The channels of one that cannot be had are not known.
func (s *Site) Channels(urls string) codec.Channels {
	return func(channel string, to model.Direction) []codec.Scope {
		var protocols []*model.Protocol
		for url := range strings.FieldsSeq(urls) {
			if p, err := s.Whole(url); err == nil {
				protocols = append(protocols, p)
			}
		}
		return codec.ChannelScopes(protocols, channel, to)
	}
}

// Retry lets the files that failed be asked for again. Until then each fails at once,
// as a packet needs its table at every ID and must not wait for a failure each time.
func (s *Site) Retry() { clear(s.recent) }

func (s *Site) download(url string) ([]byte, error) {
	d, asked := s.recent[url]
	if !asked {
		d.data, d.err = s.fetch(url)
		s.recent[url] = d
	}
	return d.data, d.err
}
