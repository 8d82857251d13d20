package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// wireFlags is what decode and encode share: which packets are meant, and how
// they are framed.
type wireFlags struct {
	selection
	state, to string
	framed    bool
	threshold int
	batched   bool
}

var receivers = []string{model.Clientbound: "client", model.Serverbound: "server"}

// receiverOf also reads a direction, such as "Clientbound".
func receiverOf(text string) string { return strings.TrimSuffix(strings.ToLower(text), "bound") }

func (w *wireFlags) addTo(cmd *cobra.Command) {
	w.addFlags(cmd)
	w.addVersionFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&w.state, "state", "", "the `STATE` or plugin channel, such as play")
	flags.StringVar(&w.to, "to", "", "the `RECEIVER`: client or server")
	flags.BoolVar(&w.framed, "framed", false, "packets have their length in front")
	flags.IntVar(&w.threshold, "threshold", connection.NoCompression, "packets are framed, and compressed from `N` bytes")
	flags.BoolVar(&w.batched, "batch", false, "packets are in the batches of Bedrock Edition")
	_ = cmd.RegisterFlagCompletionFunc("state", w.completeState)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(receivers, cobra.ShellCompDirectiveNoFileComp))
}

// flagsFor spells the command line that chooses a place.
func flagsFor(p connection.Place) string {
	state := ""
	if key := p.Scope().Packets()[0].StateKey(); key != "" {
		state = " --state " + key
	}
	return "--protocol " + p.Protocol.Main().Name + state + " --to " + receivers[p.To]
}

// placeSets are the places where a packet may be. Loading is most of the time
// that one packet takes, so only those that the flags ask for are loaded at once.
type placeSets struct {
	// asked is never empty.
	asked []connection.Place
	// unasked is the secondary protocols, as far as the flags allow them.
	unasked func() []connection.Place
	// anyVersion is all protocols that --protocol allows, in all their versions.
	anyVersion func() []*model.Protocol
	// carrier has the plugin messages of Java Edition.
	carrier func() (*model.Protocol, error)
	// channels has what they hold.
	channels codec.Channels
}

func (w *wireFlags) load(cmd *cobra.Command) (c placeSets, err error) {
	w.framed = w.framed || cmd.Flags().Changed("threshold")
	if w.framed && w.batched {
		return c, usagef("a packet is framed or in a batch, but not both")
	}
	w.to = receiverOf(w.to)
	if w.to != "" && !slices.Contains(receivers, w.to) {
		return c, usagef("--to must be client or server")
	}
	chosen, err := w.candidatesInVersion(cmd)
	if err != nil {
		return c, err
	}
	protocols, err := chosen.load(chosen.ranks[0])
	if err != nil {
		return c, err
	}
	project, secondary := chosen.project, slices.Concat(chosen.ranks[1:]...)

	// What is loaded later only adds to the choice, so its mistakes stop nothing.
	c.unasked = sync.OnceValue(func() []connection.Place {
		if len(secondary) == 0 {
			return nil
		}
		protocols, _ := chosen.resolve(secondary...)
		places, _ := w.placesIn(protocols)
		return places
	})
	c.anyVersion = sync.OnceValue(func() []*model.Protocol {
		protocols, _ := project.Protocols(slices.Concat(chosen.ranks...)...)
		return protocols
	})
	c.carrier, c.channels = sync.OnceValues(project.Carrier), w.home.Channels()

	c.asked, err = w.placesIn(protocols)
	if len(c.asked) == 0 {
		c.asked, c.unasked = c.unasked(), func() []connection.Place { return nil }
	}
	if len(c.asked) == 0 {
		return c, usageError{chosen.withVersionAdvice(err, protocols, func(p *model.Protocol) error {
			_, err := w.placesOf(p)
			return err
		})}
	}
	return c, nil
}

// placesIn returns the places that the flags allow, and why a protocol has none.
func (w *wireFlags) placesIn(protocols []*model.Protocol) (all []connection.Place, reasons error) {
	for _, p := range protocols {
		found, err := w.placesOf(p)
		all, reasons = append(all, found...), errors.Join(reasons, err)
	}
	return all, reasons
}

func (w *wireFlags) placesOf(p *model.Protocol) ([]connection.Place, error) {
	p, version, err := w.versionOf(p)
	if err != nil {
		return nil, err
	}
	places := connection.Places(p, version)
	named := slices.ContainsFunc(places, func(place connection.Place) bool { return place.IsCalled(w.state) })
	if w.state != "" && !named {
		if err := cmp.Or(renamedChannel(p, version, w.state), unknownState(p, w.state)); err != nil {
			return nil, err
		}
	}
	found := slices.DeleteFunc(places, w.rulesOut)
	if len(found) == 0 && (w.framed || w.batched) {
		return nil, fmt.Errorf("%s has no %s in that state and direction%s", p.Name, model.FramingNames[w.framing()], framingAdvice(p, w.framing()))
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s %s has no packets in that state and direction", p.Name, version.Key())
	}
	return found, nil
}

// framing is that which --framed or --batch asks for.
func (w *wireFlags) framing() model.Framing {
	if w.batched {
		return model.Batches
	}
	return model.Frames
}

func framingAdvice(p *model.Protocol, asked model.Framing) string {
	if asked == model.Frames && slices.ContainsFunc(p.States, func(s *model.State) bool { return s.Framing == model.Batches }) {
		return "; for its batches, give --batch"
	}
	return ""
}

// rulesOut reports whether --state, --to, --framed or --batch does.
func (w *wireFlags) rulesOut(p connection.Place) bool {
	if (w.framed || w.batched) && p.State.Framing != w.framing() {
		return true
	}
	return w.state != "" && !p.IsCalled(w.state) || w.to != "" && w.to != receivers[p.To]
}

// renamedChannel says what a channel that was asked for by its name in another version is called in a version.
func renamedChannel(p *model.Protocol, version *model.Version, name string) error {
	for _, packet := range version.Packets {
		if strings.EqualFold(packet.State.Channel, name) || slices.Contains(packet.State.FormerChannels, name) {
			return fmt.Errorf("in %s %s, the channel %s is called %s; give that, or another --version", p.Name, version.Key(), name, packet.Channel)
		}
	}
	return nil
}

// unknownState is nil for a state that the protocol has, in whatever version.
func unknownState(p *model.Protocol, name string) error {
	if p.FindState(strings.ToLower(name)) != nil {
		return nil
	}
	names := p.StateKeys()
	if len(names) == 0 && p.States[0].Channel != "" {
		return fmt.Errorf("%s has no channel %q; it has only %s", p.Name, name, p.States[0].Channel)
	}
	if len(names) == 0 {
		return fmt.Errorf("%s has no states; leave out --state", p.Name)
	}
	return fmt.Errorf("%s has no state %q; %s", p.Name, name, nearestOrAll(name, names))
}

func (w *wireFlags) completeState(cmd *cobra.Command, _ []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	protocols, err := w.likeliest(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, p := range protocols {
		names = append(names, p.StateKeys()...)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

func severalFit(choices []string) error {
	return usagef("several packets fit; choose %s", strings.Join(choices, " or "))
}
