package subject

import "mcpdoc/model"

// Runs is a set of versions, as the first and last Index of each unbroken run.
type Runs [][2]int

// Add takes indexes in rising order.
func (r *Runs) Add(index int) {
	if n := len(*r); n > 0 && (*r)[n-1][1] >= index-1 {
		(*r)[n-1][1] = index
	} else {
		*r = append(*r, [2]int{index, index})
	}
}

// Presence is the versions that have it.
func (r Ref) Presence(p *model.Protocol) (present Runs) {
	for _, v := range p.Versions {
		if r.Has(v) {
			present.Add(v.Index)
		}
	}
	return present
}

// LayoutRuns gives, by Version.Index, the unbroken run around each version in
// which the layout is the same.
func (r Ref) LayoutRuns(p *model.Protocol) Runs {
	runs, start := make(Runs, len(p.Versions)), 0
	for i, v := range p.Versions {
		var next *model.Def
		if v != p.Latest() {
			next = r.In(p.Versions[i+1])
		}
		if def := r.In(v); def == nil || next == nil || next.Fingerprint != def.Fingerprint {
			for j := start; j <= i; j++ {
				runs[j] = [2]int{start, i}
			}
			start = i + 1
		}
	}
	return runs
}
