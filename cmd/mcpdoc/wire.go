package main

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve"
)

// wireFlags is what decode and encode share: which packets are meant, and how
// they are framed.
type wireFlags struct {
	selection
	state, to string
	framed    bool
	threshold int
}

var receivers = []string{model.Clientbound: "client", model.Serverbound: "server"}

func (w *wireFlags) addTo(cmd *cobra.Command) {
	w.addFlags(cmd)
	w.addVersionFlag(cmd)
	flags := cmd.Flags()
	flags.StringVar(&w.state, "state", "", "the `STATE` or plugin channel, such as play")
	flags.StringVar(&w.to, "to", "", "the `RECEIVER`: client or server")
	flags.BoolVar(&w.framed, "framed", false, "packets have their length in front")
	flags.IntVar(&w.threshold, "threshold", codec.NoCompression, "packets are framed, and compressed from `N` bytes")
	_ = cmd.RegisterFlagCompletionFunc("state", w.completeState)
	_ = cmd.RegisterFlagCompletionFunc("to", cobra.FixedCompletions(receivers, cobra.ShellCompDirectiveNoFileComp))
}

// reading is one way to take a packet that the flags allow.
type reading struct {
	codec.Scope
	protocol *model.Protocol
}

// flags spells the command line that chooses the reading.
func (r reading) flags() string {
	state := ""
	if r.State.Name != "" {
		state = " --state " + r.State.Name
	}
	return fmt.Sprintf("--protocol %s%s --to %s", r.protocol.Name, state, receivers[r.To])
}

// readings returns at least one reading.
func (w *wireFlags) readings(cmd *cobra.Command) ([]reading, error) {
	w.framed = w.framed || cmd.Flags().Changed("threshold")
	if w.to = strings.TrimSuffix(strings.ToLower(w.to), "bound"); w.to != "" && !slices.Contains(receivers, w.to) {
		return nil, usagef("--to must be client or server")
	}
	protocols, err := w.loadPackets(cmd)
	if err != nil {
		return nil, err
	}
	var all []reading
	var reasons []error
	for _, p := range protocols {
		found, err := w.readingsIn(p)
		all, reasons = append(all, found...), append(reasons, err)
	}
	if len(all) == 0 {
		return nil, usageError{errors.Join(reasons...)}
	}
	return all, nil
}

// loadPackets resolves only the chosen version, as loading is most of the time
// that one packet takes.
func (s *selection) loadPackets(cmd *cobra.Command) (protocols []*model.Protocol, err error) {
	const lazyCollection = 800 // nearly all that loading allocates stays in use
	defer debug.SetGCPercent(debug.SetGCPercent(lazyCollection))
	project, wanted, err := s.open(cmd)
	if err != nil {
		return nil, err
	}
	inputs, problems := project.Definitions(wanted...)
	for _, input := range inputs {
		p, mistakes := resolve.Packets(input, s.version)
		protocols, problems = append(protocols, p), append(problems, mistakes...)
	}
	return protocols, report(cmd, project, problems)
}

func (w *wireFlags) readingsIn(p *model.Protocol) (found []reading, err error) {
	version, err := p.FindVersion(w.version)
	if err != nil {
		return nil, err
	}
	states := p.States
	if w.state != "" {
		if states = []*model.State{p.FindState(strings.ToLower(w.state))}; states[0] == nil {
			return nil, unknownState(p, w.state)
		}
	}
	for _, state := range states {
		for to, receiver := range receivers {
			scope := codec.Scope{Version: version, State: state, To: model.Direction(to)}
			if (w.to == "" || w.to == receiver) && len(scope.Packets()) > 0 {
				found = append(found, reading{scope, p})
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s %d has no packets in that state and direction", p.Name, version.Number)
	}
	return found, nil
}

func stateNames(p *model.Protocol) (names []string) {
	for _, state := range p.States {
		if state.Name != "" {
			names = append(names, state.Name)
		}
	}
	return names
}

func unknownState(p *model.Protocol, name string) error {
	names := stateNames(p)
	if len(names) == 0 {
		return fmt.Errorf("%s has no states; leave out --state", p.Name)
	}
	return fmt.Errorf("%s has no state %q; %s", p.Name, name, nearestOrAll(name, names))
}

func (w *wireFlags) completeState(cmd *cobra.Command, _ []string, _ string) (names []cobra.Completion, _ cobra.ShellCompDirective) {
	_, protocols, err := w.candidates(cmd)
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	for _, p := range protocols {
		names = append(names, stateNames(p)...)
	}
	return names, cobra.ShellCompDirectiveNoFileComp
}

// match is a reading in which the input is a packet.
type match struct {
	reading
	packet *model.Packet
}

func severalReadings(matches []match) error {
	choices := make([]string, len(matches))
	for i, m := range matches {
		choices[i] = fmt.Sprintf("%s (%s)", m.flags(), m.packet.Name)
	}
	return usagef("several packets fit; choose %s", strings.Join(choices, " or "))
}
