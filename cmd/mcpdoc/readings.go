package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/connection"
)

// readingFlags say what a packet does not, and ask about the grids inside it.
type readingFlags struct {
	given    []string
	position string
	counted  string // a registry

	values  map[string]string
	x, y, z int64
}

func (r *readingFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&r.given, "given", nil, "what the packet does not say, as `NAME=VALUE`, such as skyLight=false or minY=-64")
	cmd.Flags().StringVar(&r.position, "at", "", "print only the block, biome and light of a chunk at `X,Y,Z`")
	cmd.Flags().StringVar(&r.counted, "count", "", "print only how often a chunk has each entry of a `REGISTRY`, such as block_state")
	cmd.MarkFlagsMutuallyExclusive("at", "count")
}

// parse checks the flags against the packets that may be meant.
func (r *readingFlags) parse(places placeSets) error {
	if r.position != "" {
		_, err := fmt.Sscanf(strings.ReplaceAll(r.position, " ", "")+"\n", "%d,%d,%d\n", &r.x, &r.y, &r.z)
		if err != nil {
			return usagef("--at takes three whole numbers, as in --at 5,64,-3")
		}
	}
	if len(r.given) == 0 {
		return nil
	}
	params, values := givenIn(places.asked), map[string]string{}
	for _, pair := range r.given {
		name, text, found := strings.Cut(pair, "=")
		i := slices.IndexFunc(params, func(p *model.Field) bool { return model.Fold(p.Name) == model.Fold(name) })
		switch {
		case !found:
			return usagef("--given takes NAME=VALUE, not %q", pair)
		case i < 0:
			return unknownGiven(name, params)
		}
		if err := codec.CheckGiven(params[i], text); err != nil {
			return usageError{err}
		}
		values[params[i].Name] = text
	}
	r.values = values
	return nil
}

// givenIn lists what the readings of some places can be given.
func givenIn(places []connection.Place) (params []*model.Field) {
	for _, place := range places {
		for _, packet := range place.Scope().Packets() {
			model.WalkInside(packet.Def, func(t *model.Type) bool {
				if t.Reading != nil {
					params = append(params, t.Reading.Given...)
				}
				return true
			})
		}
	}
	return params
}

func unknownGiven(name string, params []*model.Field) error {
	var names []string
	for _, param := range params {
		names = append(names, param.Name)
	}
	if len(names) == 0 {
		return usagef("no packet here can be given %q, or anything else", name)
	}
	slices.Sort(names)
	return usagef("no packet here can be given %q; choose from %s", name, strings.Join(slices.Compact(names), ", "))
}

// asksOfGrids reports whether only an answer about a packet's grids is to be printed.
func (r *readingFlags) asksOfGrids() bool { return r.position != "" || r.counted != "" }

func (r *readingFlags) appendAnswer(dst []byte, m *codec.Message, asJSON bool) ([]byte, error) {
	if r.counted != "" {
		return appendCounts(dst, m, r.counted, asJSON)
	}
	return r.appendCells(dst, m, asJSON)
}

// cellJSON is a grid's value at the position. It has no value where a stack has no cube.
type cellJSON struct {
	Path  string  `json:"path"`
	Value *uint32 `json:"value"`
	Name  string  `json:"name,omitempty"`
}

// appendCells appends what a packet holds at the position, a line for each grid or one of JSON.
func (r *readingFlags) appendCells(dst []byte, m *codec.Message, asJSON bool) ([]byte, error) {
	cells, err := m.At(r.x, r.y, r.z)
	if unsaid, is := errors.AsType[*codec.NotSaid](err); is {
		return dst, fmt.Errorf("%w; add --given %s=VALUE", err, unsaid.Name)
	}
	if err != nil {
		return dst, err
	}
	if len(cells) == 0 {
		return dst, fmt.Errorf("%s holds no grid to find a position in", m.Packet().Name)
	}
	var all []cellJSON
	var lines []byte
	for _, cell := range cells {
		found, text := cellJSON{Path: cell.Path}, "nothing is sent at this height"
		switch {
		case cell.Grid == nil:
		case cell.Grid.Indexed && cell.Value == codec.NoValue:
			text = cell.Grid.Describe(cell.Value)
		default:
			found.Value, found.Name = &cell.Value, cell.Grid.Name(cell.Value)
			text = strconv.FormatUint(uint64(cell.Value), 10) + "\t" + found.Name
		}
		all = append(all, found)
		lines = fmt.Appendf(lines, "%s\t%s\n", cell.Path, strings.TrimSpace(text))
	}
	if !asJSON {
		return append(dst, lines...), nil
	}
	text, err := json.Marshal(all)
	return append(append(dst, text...), '\n'), err
}
