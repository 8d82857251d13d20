package resolve

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/source"
	"mcpdoc/model/syntax"
)

var (
	// From 1.13 a channel's name is an identifier.
	channelName = regexp.MustCompile(`^[a-z0-9_.-]+:[a-z0-9_./-]+$`)
	// Before that it is a word such as BungeeCord or MC|Brand, of at most 20
	// characters. A protocol's versions need not be the game's, so either will do.
	oldChannelName = regexp.MustCompile(`^[!-9;-~]{1,20}$`)

	notInChannelName = regexp.MustCompile(`[^a-z0-9_.-]+`)

	gameStates = []string{model.DuringPlay, model.DuringConfiguration, model.DuringLogin}
)

// channelSet is what the resolver knows of channels besides the model.
type channelSet struct {
	formerChannels map[*model.State][]formerChannel
	singles        map[singleKey]*model.State
}

// formerChannel is the name of a state's channel before a version.
type formerChannel struct {
	Name   string `toml:"name"`
	Before int    `toml:"before"`
}

type singleKey struct{ folder, packet, channel string }

// checkChannel refuses the name of a plugin channel that the game would.
func (r *resolver) checkChannel(name string, at place) {
	if channelName.MatchString(name) || oldChannelName.MatchString(name) {
		return
	}
	// There is no fix, because the name must be the one that the mod registers.
	advice := "write namespace:path with a-z, 0-9, _, - and ., and / in the path"
	if words := strings.Fields(notInChannelName.ReplaceAllString(strings.ToLower(name), " ")); len(words) > 1 {
		advice += ", as in " + words[0] + ":" + strings.Join(words[1:], "_")
	}
	r.flawf(at, "the game refuses the channel name %q", name).suggest(advice)
}

// nameChannel gives a state the channel that protocol.toml does, through its history.
func (r *resolver) nameChannel(state *model.State, entry stateEntry) {
	if entry.Channel == "" && entry.FormerChannels == nil {
		entry.Channel, entry.FormerChannels = r.manifest.Channel, r.manifest.FormerChannels
	}
	state.Channel = entry.Channel
	if entry.Channel != "" {
		r.checkChannel(entry.Channel, r.manifest.findString(entry.Channel))
	}
	previous := 0
	for _, former := range entry.FormerChannels {
		at := r.manifest.findString(former.Name)
		r.checkChannel(former.Name, at)
		switch v := r.indexOf[strconv.Itoa(former.Before)]; {
		case entry.Channel == "":
			r.errorf(at, "a former channel needs a present one").suggest("give the newest name as channel, beside former_channels")
		case v <= previous:
			r.errorf(at, "the channel cannot have been renamed in version %d", former.Before).
				suggest("list the names oldest first, each with before = the first version that has the next name")
		default:
			previous = v
			state.FormerChannels = append(state.FormerChannels, former.Name)
			r.formerChannels[state] = append(r.formerChannels[state], former)
		}
	}
}

// newestChannel returns the last channel that a packet's header names, or nil.
func newestChannel(header *syntax.Node) *syntax.Expr {
	for _, step := range slices.Backward(header.IDs) {
		if step.ID.Kind == syntax.String {
			return step.ID
		}
	}
	return nil
}

// stateOf returns the state of a packet, or nil if its folder is none. A packet
// that names its own channel has a state to itself, and needs no folder.
func (r *resolver) stateOf(header *syntax.Node, folder string) *model.State {
	around, channel := r.stateNamed(folder), newestChannel(header)
	if channel == nil || around == nil && folder != "" {
		return around
	}
	key := singleKey{folder, header.Name.Text, channel.Text}
	if r.singles[key] == nil {
		r.singles[key] = &model.State{Index: len(r.protocol.States), Name: folder, Channel: channel.Text, Single: true}
		r.protocol.States = append(r.protocol.States, r.singles[key])
	}
	return r.singles[key]
}

// checkAddress checks what a step of a header gives: an ID, or else a channel.
func (r *resolver) checkAddress(l *line, address *syntax.Expr, state *model.State) {
	switch {
	case !state.Single:
		r.checkID(l.at(address), address.Int, state)
	case address.Kind != syntax.String:
		r.errorf(l.at(address), "packet %s has both an ID and a channel of its own", l.Name.Text).
			suggest("declare it twice, with the one that has IDs in a folder for their channel")
		l.invalid = true
	case address.Text == "":
		r.errorf(l.at(address), "the channel has no name").suggest(`write "namespace:path"`)
		l.invalid = true
	default:
		r.checkChannel(address.Text, l.at(address))
		if address.Text != state.Channel {
			state.FormerChannels = append(state.FormerChannels, address.Text)
		}
	}
}

// route says on which channel a packet travels, if on any, and when.
func (r *resolver) route(p *model.Packet, step idStep) {
	p.Channel = p.State.Channel
	if p.State.Single {
		p.Channel = step.channel
	}
	for _, former := range slices.Backward(r.formerChannels[p.State]) {
		if p.Version.Index < r.indexOf[strconv.Itoa(former.Before)] {
			p.Channel = former.Name
		}
	}
	if p.Channel == "" {
		return
	}
	p.During = splitStates(r.infos[p.Def].line.attr("during", p.Version.Index).Value)
	if len(p.During) == 0 {
		usual := max(0, slices.Index(gameStates, p.State.Name))
		p.During = gameStates[usual : usual+1 : usual+1]
	}
}

func splitStates(list string) []string {
	return strings.FieldsFunc(list, func(c rune) bool { return strings.ContainsRune(", \t\n", c) })
}

// checkDuring checks the "!during" lines of a packet.
func (r *resolver) checkDuring(header *line) {
	for _, l := range header.attrs {
		if l.Name.Text != "during" {
			continue
		}
		if newestChannel(header.Node) == nil {
			r.errorf(l.namePlace(), "!during is for a packet with a channel of its own").
				suggest("packets with IDs travel together: put them in a folder called configuration or login")
			continue
		}
		for _, state := range splitStates(l.Text.Text) {
			if !slices.Contains(gameStates, state) {
				at, _ := l.textPlace().word(state)
				r.errorf(at, "no plugin message travels during %s", state).suggest(source.Advise(state, gameStates))
			}
		}
	}
}

// checkSingles refuses a message that does not have its channel to itself.
func (r *resolver) checkSingles(version *model.Version) {
	if len(r.singles) == 0 {
		return
	}
	type route struct {
		channel string
		to      model.Direction
	}
	taken := map[route]*model.Packet{}
	for _, p := range version.Packets { // those with IDs come first
		other := taken[route{p.Channel, p.To}]
		taken[route{p.Channel, p.To}] = p
		if other != nil && p.State.Single && p.State != other.State {
			d := r.infos[p.Def].decl
			r.errorf(d.steps[d.stepAt(version.Index)].at, "packets %s and %s are both %v on %s in version %s; the other is at %v",
				p.Key, other.Key, p.To, p.Channel, version.Key(), r.infos[other.Def].line.place()).
				suggest("packets that share a channel need IDs: name the channel in protocol.toml")
		}
	}
}

// checkNamesakes refuses two packets of one name and folder that have different states.
func (r *resolver) checkNamesakes() {
	taken := map[string]*model.PacketHistory{}
	for _, h := range r.protocol.Packets {
		other := taken[h.Path()]
		taken[h.Path()] = h
		if other != nil && other.Name == h.Name {
			r.errorf(r.infos[h.Latest().Def].line.namePlace(), "another %v packet is called %s; it is at %v", h.To, h.Name, r.infos[other.Latest().Def].line.place()).
				suggest("rename one, or give one header both channels, as in (1, \"mymod:old\" -> 2, \"mymod:new\")")
		}
	}
}
