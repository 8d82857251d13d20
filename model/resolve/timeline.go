package resolve

import (
	"errors"
	"maps"
	"regexp"
	"slices"

	"mcpdoc/model"
	"mcpdoc/model/syntax"
)

const maxVersions = 4096

// timeline orders the versions. Everywhere else a version is its index here.
type timeline struct {
	versions   []*model.Version
	milestones []*model.Milestone // a copy of that of each version
	indexOf    map[string]int     // by key
}

// period is the versions from lo up to, but not including, hi.
type period struct{ lo, hi int }

func (p period) has(v int) bool         { return p.lo <= v && v < p.hi }
func (p period) empty() bool            { return p.lo >= p.hi }
func (p period) within(q period) period { return period{max(p.lo, q.lo), min(p.hi, q.hi)} }
func (p period) overlaps(q period) bool { return !p.within(q).empty() }
func (t *timeline) always() period      { return period{0, len(t.versions)} }
func (t *timeline) key(v int) string    { return t.versions[v].Key() }
func (t *timeline) add(v *model.Version) {
	v.Index = len(t.versions)
	t.indexOf[v.Key()] = v.Index
	t.versions, t.milestones = append(t.versions, v), append(t.milestones, new(v.Milestone))
}

func (r *resolver) findVersions() {
	r.timeline = &timeline{indexOf: map[string]int{}}
	r.protocol.Listed = len(r.manifest.Versions) > 0
	var last place
	if r.protocol.Listed {
		r.listedVersions()
		last = r.manifest.find("number")
	} else {
		mentioned := r.mentionedVersions()
		for _, number := range slices.Sorted(maps.Keys(mentioned)) {
			r.add(&model.Version{Milestone: model.Milestone{Number: number}})
			last = mentioned[number]
		}
	}
	if len(r.versions) == 0 {
		r.add(&model.Version{})
	}
	r.protocol.Versions = r.versions
	if len(r.versions) > maxVersions {
		r.errorf(last, "the protocol has more versions than the limit of %d", maxVersions)
		r.timeline = nil
	}
}

// A release name becomes a folder of the site, so it must be a safe one.
var releaseName = regexp.MustCompile(`^[A-Za-z0-9]([A-Za-z0-9._+ -]*[A-Za-z0-9])?$`)

func (r *resolver) listedVersions() {
	for i, entry := range r.manifest.Versions[:min(len(r.manifest.Versions), maxVersions+1)] {
		if entry.Number == nil || *entry.Number < 0 {
			r.errorf(r.manifest.find("versions"), "entry %d of versions needs a number that is not negative", i+1).
				suggest("write { number = 765 }")
			continue
		}
		v := &model.Version{Milestone: model.Milestone{Number: *entry.Number, Names: entry.Names}, Note: entry.Note}
		if entry.Revision && !r.revise(v) {
			continue
		}
		if _, taken := r.indexOf[v.Key()]; taken {
			r.errorf(r.manifest.find(v.Key()), "version %s is listed twice", v.Key()).
				suggest("if a release changed a layout and kept the number, give it revision = true")
			continue
		}
		for _, name := range entry.Names {
			if !releaseName.MatchString(name) || name == "latest" {
				r.errorf(r.manifest.find(name), "%q cannot be a release name", name).
					suggest("use letters and digits, with . _ + - or spaces between them, and not latest")
			}
		}
		r.add(v)
	}
	for _, v := range r.versions {
		if v.Revision == "" {
			continue
		}
		if selected, _ := (&model.Protocol{Versions: r.versions}).FindVersion(v.Revision); selected != v {
			r.errorf(r.manifest.findString(v.Revision), "%s names a revision, so no later version can have that name", v.Revision)
		}
	}
}

// A revision's name stands in markers, so it must read as one word that is no number.
var revisionName = regexp.MustCompile(`^\d+(\.\d+)+$`)

// revise makes a version a revision of the one before it, if it can be.
func (r *resolver) revise(v *model.Version) bool {
	if len(v.Names) == 0 || !revisionName.MatchString(v.Names[0]) {
		r.errorf(r.manifest.find("revision"), "a revision is known by its first name, which must be numbers with dots between them").
			suggest(`write names = ["1.26.44"]`)
		return false
	}
	if len(r.versions) == 0 || r.versions[len(r.versions)-1].Number != v.Number {
		r.errorf(r.manifest.findString(v.Names[0]), "a revision must follow a version with the same number")
	}
	v.Revision = v.Names[0]
	return true
}

func (r *resolver) mentionedVersions() map[int]place {
	mentioned := map[int]place{}
	for _, file := range r.files {
		mention := func(e *syntax.Expr) {
			if e.Kind == syntax.Number {
				mentioned[int(e.Int)] = place{file.Source, e.Span}
			}
		}
		syntax.Walk(file.Decls, func(n *syntax.Node) {
			for _, step := range n.IDs {
				mention(step.Version)
			}
			if n.Broken && n.Kind == syntax.Packet && len(n.IDs) == 0 { // it may have named the oldest version
				mentioned[0] = place{file.Source, n.Span}
			}
			if n.Marker != nil && n.Marker.From != nil && n.Marker.From.Int != 0 {
				mention(n.Marker.From)
			}
			if n.Marker != nil && n.Marker.To != nil {
				mention(n.Marker.To)
			}
		})
	}
	return mentioned
}

// version finds the version that a marker or a header names.
func (r *resolver) version(e *syntax.Expr, file *syntax.File) (int, bool) {
	if v, listed := r.indexOf[e.VersionKey()]; listed || e.VersionKey() == "0" {
		return v, true
	}
	if e.Kind == syntax.Release {
		advice := "write its protocol number"
		if v, err := r.protocol.FindVersion(e.Text); err == nil {
			advice = "write " + v.Key()
		}
		r.errorf(place{file.Source, e.Span}, "%s is a release name", e.Text).suggest(advice)
		return 0, false
	}
	if mistake := r.errorf(place{file.Source, e.Span}, "unknown version %s", e.Text); mistake.mistake != nil {
		_, err := r.protocol.FindVersion(e.VersionKey())
		advice := "add it to protocol.toml"
		if unknown, ok := errors.AsType[*model.VersionError](err); ok {
			advice += "; " + unknown.Hint
		}
		mistake.suggest(advice)
	}
	return 0, false
}

// marked finds the versions that a marker covers, before the slot rule.
func (r *resolver) marked(m *syntax.Marker, file *syntax.File) (period, bool) {
	p, fromOK, toOK := r.always(), true, true
	if m != nil && m.From != nil {
		p.lo, fromOK = r.version(m.From, file)
	}
	if m != nil && m.To != nil {
		p.hi, toOK = r.version(m.To, file)
	}
	if fromOK && toOK && p.empty() {
		advice := "put the older version first; the one after ..< is left out"
		if p.hi == 0 {
			advice = "no version comes before " + m.To.Text
		}
		r.errorf(place{file.Source, m.Span}, "this range holds no version").suggest(advice)
		return r.always(), false
	}
	if !fromOK || !toOK {
		return r.always(), false
	}
	return p, true
}
