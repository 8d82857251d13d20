package site

import (
	"slices"
	"strings"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// Channels finds plugin channels among the project's protocols, and then among
// the bundled ones. It reads nothing until it is first called, and resolves a
// protocol only once it is asked for a channel that the protocol's text names.
// The result is safe for concurrent use.
func (p *Project) Channels() codec.Channels {
	finder := &channelFinder{project: p, resolved: map[string]*model.Protocol{}, found: map[channelKey][]codec.Scope{}}
	return finder.find
}

type channelFinder struct {
	project *Project

	mutex    sync.Mutex
	inputs   []resolve.Input
	resolved map[string]*model.Protocol // nil for one with mistakes
	found    map[channelKey][]codec.Scope
}

type channelKey struct {
	channel string
	to      model.Direction
}

// mostChannels bounds what is remembered of a stream that makes up names.
const mostChannels = 4096

func (f *channelFinder) find(channel string, to model.Direction) []codec.Scope {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	scopes, known := f.found[channelKey{channel, to}]
	if known {
		return scopes
	}
	var protocols []*model.Protocol
	for _, input := range f.definitions() {
		if !namesChannel(input, channel) {
			continue
		}
		if _, tried := f.resolved[input.Name]; !tried {
			f.resolved[input.Name], _ = resolve.Protocol(input) // its mistakes are for check to report
		}
		if protocol := f.resolved[input.Name]; protocol != nil {
			protocols = append(protocols, protocol)
		}
	}
	scopes = codec.ChannelScopes(protocols, channel, to)
	if len(f.found) < mostChannels {
		f.found[channelKey{channel, to}] = scopes
	}
	return scopes
}

func (f *channelFinder) definitions() []resolve.Input {
	if f.inputs != nil {
		return f.inputs
	}
	f.inputs, _ = f.project.Definitions()
	own := f.project.ProtocolNames()
	others := slices.DeleteFunc(Bundled().ProtocolNames(), func(name string) bool { return slices.Contains(own, name) })
	if len(others) > 0 {
		bundled, _ := Bundled().Definitions(others...)
		f.inputs = append(f.inputs, bundled...)
	}
	return f.inputs
}

func namesChannel(input resolve.Input, channel string) bool {
	names := func(file *source.File) bool {
		return file != nil && (strings.Contains(file.Text, `"`+channel+`"`) || strings.Contains(file.Text, "'"+channel+"'"))
	}
	return names(input.Manifest) || slices.ContainsFunc(input.Files, names)
}
