package render

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"mcpdoc/model"
)

// target is a packet or a declared type, in no version yet.
type target struct {
	packet *model.PacketHistory
	typ    *model.TypeHistory
}

// in returns the target's layout in a version, or nil.
func (t target) in(v *model.Version) *model.Def {
	switch {
	case v == nil:
		return nil
	case t.typ != nil:
		return t.typ.In[v.Index]
	case t.packet.In[v.Index] != nil:
		return t.packet.In[v.Index].Def
	}
	return nil
}

// path leads to the target in a version, or to its history if it is absent there.
func (t target) path(p *model.Protocol, v *model.Version) string {
	if t.in(v) == nil {
		v = nil
	}
	return pathIn(p, v, t)
}

func (t target) notes() []model.Note {
	if t.typ != nil {
		return t.typ.Notes
	}
	return t.packet.Notes
}

// newest returns the newest version that has the target, or nil.
func (t target) newest(p *model.Protocol) *model.Version {
	for _, v := range slices.Backward(p.Versions) {
		if t.in(v) != nil {
			return v
		}
	}
	return nil
}

// layouts yields a layout for each run of versions that share one, oldest first.
func (t target) layouts(p *model.Protocol) iter.Seq[*model.Def] {
	return func(yield func(*model.Def) bool) {
		var last *model.Def
		for _, v := range p.Versions {
			if def := t.in(v); def != nil && def != last {
				if last = def; !yield(def) {
					return
				}
			}
		}
	}
}

// runs is a set of versions, as the first and last Index of each unbroken run.
type runs [][2]int

// add takes indexes in rising order.
func (r *runs) add(index int) {
	if n := len(*r); n > 0 && (*r)[n-1][1] >= index-1 {
		(*r)[n-1][1] = index
	} else {
		*r = append(*r, [2]int{index, index})
	}
}

// span says when a target exists, and when its layout stays the same.
type span struct {
	present runs
	json    string // present, for the version picker
	layout  runs   // by Version.Index: the run around it with the same layout
}

func (s *Site) span(p *model.Protocol, t target) *span {
	return s.spans.get(t, func() *span {
		sp := &span{layout: make(runs, len(p.Versions))}
		start := 0
		for i, v := range p.Versions {
			def := t.in(v)
			if def == nil {
				start = i + 1
				continue
			}
			sp.present.add(i)
			if i+1 == len(p.Versions) || t.in(p.Versions[i+1]) == nil || t.in(p.Versions[i+1]).Fingerprint != def.Fingerprint {
				for j := start; j <= i; j++ {
					sp.layout[j] = [2]int{start, i}
				}
				start = i + 1
			}
		}
		pairs := make([]string, len(sp.present))
		for i, run := range sp.present {
			pairs[i] = "[" + strconv.Itoa(run[0]) + "," + strconv.Itoa(run[1]) + "]"
		}
		sp.json = "[" + strings.Join(pairs, ",") + "]"
		return sp
	})
}
