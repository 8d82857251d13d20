package resolve

import "mcpdoc/model"

// sinceKey names a member, a field, or a field of a member.
type sinceKey struct{ member, field string }

// markSince dates each field and member that is younger than what holds it.
func (r *resolver) markSince() {
	for _, h := range r.protocol.Packets {
		if r.infos[h.Latest().Def].decl.kept {
			continue
		}
		var d dater
		for _, p := range h.In {
			if p != nil {
				d.next(p.Def, r.milestones[p.Version.Index])
			}
		}
	}
	for _, h := range r.protocol.Types {
		if h.Borrowed {
			continue // its fields came with a version of the game, not with one of these
		}
		if r.types[h.Name].kept {
			continue
		}
		var d dater
		for v, def := range h.In {
			if def != nil {
				d.next(def, r.milestones[v])
			}
		}
	}
}

// dater follows one packet or type through its layouts, oldest first.
type dater struct {
	last    *model.Def
	first   *model.Milestone
	layouts int // how many it has seen
	runs    map[sinceKey]*presence
}

// presence is the latest unbroken run of layouts that have a field or a member.
type presence struct {
	since      *model.Milestone
	lastLayout int
}

func (d *dater) next(def *model.Def, version *model.Milestone) {
	if def == d.last {
		return
	}
	if d.last == nil {
		d.first, d.runs = version, map[sinceKey]*presence{}
	}
	d.last = def
	d.layouts++
	date := func(key sinceKey, holder *model.Milestone) *model.Milestone {
		run := d.runs[key]
		if run == nil {
			run = &presence{since: version}
			d.runs[key] = run
		} else if run.lastLayout < d.layouts-1 { // it has come back
			run.since = version
		}
		run.lastLayout = d.layouts
		if run.since == holder {
			return nil
		}
		return run.since
	}
	for f := range model.Fields(def.Items) {
		f.Since = date(sinceKey{field: f.Key}, d.first)
	}
	for _, m := range def.Members {
		key := sinceKey{member: m.Key}
		m.Since = date(key, d.first)
		for f := range model.Fields(m.Body) {
			f.Since = date(sinceKey{m.Key, f.Key}, d.runs[key].since)
		}
	}
}
