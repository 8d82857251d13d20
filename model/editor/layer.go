package editor

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec"
)

// Packed values are too many for a row each. The form shows one layer of them as
// a map, and has a row for the value that a click on the map sets.

// The steps from packed values to their two rows.
const (
	mapStep   = ".$map"
	brushStep = ".$brush"
)

// The most cells in a row of a map, and in a whole one.
const (
	mapWidth = 32
	mapCells = mapWidth * mapWidth
)

// Layer is the map of some packed values.
type Layer struct {
	Index  int      `json:"index"`
	Count  int      `json:"count"` // of the layers
	Title  string   `json:"title"`
	Width  int      `json:"width"`
	Cells  []int    `json:"cells"`  // row by row; each is a place in the Legend
	Legend []Swatch `json:"legend"` // the commonest first
	IsGrid bool     `json:"isGrid"` // its rows run along x, one for each z
	Shaded bool     `json:"shaded"` // the values are levels, not kinds
}

// Swatch is one of the values in a layer.
type Swatch struct {
	Value uint32 `json:"value"`
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// cube is the element of a stack that the form is inside.
type cube struct {
	levels *codec.Levels
	index  int
}

// layerShape says how values are cut into layers. Those that are no grid, or too
// large a one, are cut into pages.
func layerShape(p *codec.Packed) (width, size int, isGrid bool) {
	if len(p.Shape) > 1 && p.Shape[0] <= mapWidth && p.Shape[1] <= mapWidth {
		return int(p.Shape[0]), int(p.Shape[0] * p.Shape[1]), true
	}
	return min(p.Len, mapWidth), mapCells, false
}

// layer adds the rows of the map and the brush.
func (f former) layer(path string, depth int, p *codec.Packed) {
	width, size, isGrid := layerShape(p)
	layer := &Layer{Count: (p.Len + size - 1) / size, Width: width, IsGrid: isGrid, Shaded: p.Registry == "" && p.Bits <= 4}
	layer.Index = min(f.folds.first[path+mapStep], layer.Count-1)
	first := layer.Index * size
	values := p.AppendValues(nil)[first:min(first+size, p.Len)]
	layer.Title = fmt.Sprintf("%d to %d", first, first+len(values)-1)
	if isGrid {
		layer.Title = f.cube.height(layer.Index, layer.Count)
	}

	table := f.message.Table(p.Registry)
	for _, share := range codec.Shares(values) {
		layer.Legend = append(layer.Legend, Swatch{share.Value, shortName(table, p.Describe(share.Value)), share.Count})
	}
	for _, value := range values {
		layer.Cells = append(layer.Cells, slices.IndexFunc(layer.Legend, func(s Swatch) bool { return s.Value == value }))
	}
	f.add(Row{Path: path + mapStep, Label: "layer", Depth: depth, Layer: layer, Outer: true})
	f.brush(Row{Path: path + brushStep, Label: "click sets", Depth: depth, Outer: true}, table)
}

func shortName(table *model.Table, name string) string {
	if table == nil {
		return name
	}
	return table.Short(name)
}

// height says where one of the layers of a grid lies.
func (c cube) height(layer, layers int) string {
	if c.levels == nil {
		return "y " + strconv.Itoa(layer)
	}
	y := c.levels.Bottoms[c.index] + int64(layer)*c.levels.Side/int64(layers)
	if c.levels.Unsaid != "" {
		return fmt.Sprintf("%d above %s", y, c.levels.Unsaid)
	}
	return fmt.Sprintf("y %d", y)
}

func (f former) brush(row Row, table *model.Table) {
	row.Control, row.Text = ControlLine, f.folds.brushes[row.Path]
	if table != nil {
		row.Control = ControlName
	}
	if _, isNumber := integerIn(row.Text); table != nil && !isNumber && f.folds.typingBrush == row.Path {
		row.Completions = complete(table, row.Text)
	}
	if f.refused.control == row.Path {
		row.Error = f.refused.reason
	}
	f.add(row)
}

// SetBrush chooses the value that [Editor.Paint] sets. The path is that of the map.
func (e *Editor) SetBrush(path, text string) {
	e.typeBrush(strings.TrimSuffix(path, mapStep)+brushStep, text)
	e.folds.typingBrush = ""
}

func (e *Editor) typeBrush(path, text string) {
	e.beginStep()
	e.folds.brushes[path], e.folds.typingBrush = text, path
}

// Paint sets a cell of the layer on show. The path is that of the map.
func (e *Editor) Paint(mapPath string, cell int) {
	path := strings.TrimSuffix(mapPath, mapStep)
	brush := strings.TrimSpace(e.folds.brushes[path+brushStep])
	e.folds.typingBrush = ""
	e.click(path+brushStep, func() error {
		e.input.origin = origin{}
		err := e.edit(e.content.Packet, path, "", func(value, _ located) (changes, error) {
			return paint(value.inner(), e.folds.first[mapPath], cell, brush)
		})
		if failure, failed := errors.AsType[*codec.Error](err); failed {
			return errors.New(failure.Reason)
		}
		return err
	})
}

func paint(value located, layer, cell int, brush string) (changes, error) {
	r := value.Reading()
	if r == nil || r.Packed == nil {
		return changes{}, nil
	}
	if brush == "" {
		return nil, errors.New("type a value here first, or pick one beside the map")
	}
	_, size, _ := layerShape(r.Packed)
	painted := min(layer, (r.Packed.Len-1)/size)*size + cell
	json := append(r.AppendLead([]byte{'{'}), '[')
	for i, number := range r.Packed.AppendNumbers(nil) {
		if i == painted {
			json = append(json, quoted(brush)...)
		} else {
			json = strconv.AppendUint(json, uint64(number), 10)
		}
		json = append(json, ',')
	}
	return changes{value.path: string(json[:len(json)-1]) + "]}"}, nil
}
