package site

import (
	"errors"
	"io/fs"
	"slices"
	"sync"

	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// Carrier returns the protocol whose plugin messages carry the project's
// channels: its own Java Edition if that has them, or else the bundled one.
func (p *Project) Carrier() (*model.Protocol, error) {
	if !p.IsBundled() && slices.Contains(p.ProtocolNames(), "java") {
		own, _ := p.Protocols("java") // one with mistakes is left out
		if len(own) == 1 && slices.ContainsFunc(own[0].Packets, func(h *model.PacketHistory) bool { return h.Name == "PluginMessage" }) {
			return own[0], nil
		}
	}
	return carrier()
}

// noGameChannels stands in for the game's own channels, which would bring in item
// stacks and their registries. A carrier only wraps the channels of others.
const noGameChannels = `ClientChannel -> Enum[String]:
  {else} Other

ServerChannel -> ClientChannel
`

// carrier is the bundled Java Edition cut down to its plugin messages, for the
// channels of a project that does not define them itself.
var carrier = sync.OnceValues(func() (*model.Protocol, error) {
	const dir = definitionsDir + "/java"
	bundled := Bundled()
	r := bundled.newReader()
	input := resolve.Input{Name: "java", Dir: dir, Manifest: r.text(dir + "/" + manifestFile)}
	input.Files = append(input.Files, &source.File{Name: dir + "/types/game-channels.nmp", Text: noGameChannels})
	for _, pattern := range []string{"/*/plugin-message.nmp", "/*/*/plugin-message.nmp", "/login/login-plugin.nmp"} {
		names, err := fs.Glob(bundled.files, dir+pattern)
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			input.Files = append(input.Files, r.text(name))
		}
	}
	protocol, problems := resolve.Protocol(input)
	if len(problems) > 0 {
		return nil, errors.New("the bundled plugin messages: " + problems[0].String())
	}
	return protocol, nil
})
