package addversion

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"mcpdoc/model"
)

// Report is the packets of one version of the game.
type Report []Entry

// Entry is one packet of a report.
type Entry struct {
	State, Direction, Name string
	ID                     int
}

func (e Entry) String() string { return e.State + "/" + e.Direction + "/" + e.Name }

// ParseReport reads the packets.json that the game's data generator writes.
func ParseReport(data []byte) (Report, error) {
	var states map[string]map[string]map[string]struct {
		ID *int `json:"protocol_id"`
	}
	if err := decodeReport(data, &states); err != nil {
		return nil, fmt.Errorf("not a packets.json report: %w", err)
	}
	var report Report
	for state, directions := range states {
		for direction, packets := range directions {
			for name, packet := range packets {
				entry := Entry{State: state, Direction: direction, Name: strings.TrimPrefix(name, "minecraft:")}
				if packet.ID == nil || direction != model.Clientbound.String() && direction != model.Serverbound.String() {
					return nil, fmt.Errorf("not a packets.json report: %v needs a direction and a protocol_id", entry)
				}
				entry.ID = *packet.ID
				report = append(report, entry)
			}
		}
	}
	slices.SortFunc(report, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(a.Direction, b.Direction), a.ID-b.ID, cmp.Compare(a.Name, b.Name))
	})
	for i := 1; i < len(report); i++ {
		if a, b := report[i-1], report[i]; a.State == b.State && a.Direction == b.Direction && a.ID == b.ID {
			return nil, fmt.Errorf("not a packets.json report: %v and %s have one ID", a, b.Name)
		}
	}
	return report, nil
}

// decodeReport refuses an empty object, which would pass for a game without packets,
// registries or blocks. Its errors do not speak of Go's types.
func decodeReport[V any](data []byte, into *map[string]V) error {
	err := json.Unmarshal(data, into)
	if misfit, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("it has an unexpected %s near byte %d", misfit.Value, misfit.Offset)
	}
	if err == nil && len(*into) == 0 {
		return errors.New("it is empty")
	}
	return err
}

// reportable lists the packets of the latest version that a report would have. The
// game reads those without a frame, such as the legacy ping, outside its tables of IDs.
func reportable(protocol *model.Protocol) []*model.Packet {
	return slices.DeleteFunc(slices.Clone(protocol.Latest().Packets), func(p *model.Packet) bool { return p.HasEffect(model.EffectUnframed) })
}

// Covers fails unless the report has packets in each state and direction that
// the protocol has, since a missing part would remove them all.
func (r Report) Covers(protocol *model.Protocol) error {
	for _, packet := range reportable(protocol) {
		covered := func(e Entry) bool { return e.State == packet.State.Name && e.Direction == packet.To.String() }
		if !slices.ContainsFunc(r, covered) {
			return fmt.Errorf("the report has no %s packets in state %q, so it is not a whole report of %s", packet.To, packet.State.Name, protocol.Name)
		}
	}
	return nil
}

// match finds each entry's packet in the latest version. Two packets may have
// gone by one name, so those with a single reading are settled first.
func (r Report) match(protocol *model.Protocol) (ids map[*model.Packet]int, unmatched []Entry, err error) {
	ids = map[*model.Packet]int{}
	matchedBy := map[*model.Packet]Entry{}
	for pending := slices.Clone(r); len(pending) > 0; {
		var ambiguous []Entry
		for _, entry := range pending {
			all := entry.candidates(protocol.Latest())
			free := slices.DeleteFunc(slices.Clone(all), func(p *model.Packet) bool { _, taken := ids[p]; return taken })
			switch {
			case len(all) == 0:
				unmatched = append(unmatched, entry)
			case len(free) == 0:
				return nil, nil, fmt.Errorf("%v and %s both match %s; limit its outdated alias with a range", entry, matchedBy[all[0]].Name, all[0].Key)
			case len(free) == 1:
				ids[free[0]], matchedBy[free[0]] = entry.ID, entry
			default:
				ambiguous = append(ambiguous, entry)
			}
		}
		if len(ambiguous) == len(pending) {
			both := ambiguous[0].candidates(protocol.Latest())
			return nil, nil, fmt.Errorf("%v matches both %s and %s; limit the outdated alias with a range", ambiguous[0], both[0].Key, both[1].Key)
		}
		pending = ambiguous
	}
	return ids, unmatched, nil
}

// candidates lists the packets that have the entry's name as an alias, or
// failing that as their own.
func (e Entry) candidates(version *model.Version) []*model.Packet {
	var aliased, named []*model.Packet
	for _, packet := range version.Packets {
		switch {
		case packet.State.Name != e.State || packet.To.String() != e.Direction:
		case slices.Contains(packet.Aliases, e.Name) || slices.Contains(packet.Aliases, "minecraft:"+e.Name):
			aliased = append(aliased, packet)
		case model.Fold(packet.Name) == model.Fold(e.Name):
			named = append(named, packet)
		}
	}
	if len(aliased) > 0 {
		return aliased
	}
	return named
}
