package resolve

import (
	"slices"

	"mcpdoc/model"
)

// unknownLine returns the "!unknown" line that is in force under a member, or nil.
func (l *line) unknownLine(v int) *line {
	i := slices.IndexFunc(l.attrs, func(a *line) bool { return a.Name.Text == "unknown" && a.has(v) })
	if i < 0 {
		return nil
	}
	return l.attrs[i]
}

// setAside keeps a member that is !unknown out of the layout.
func (r *resolver) setAside(info *defInfo, l *line, m *model.Member) {
	unknown := l.unknownLine(info.version)
	switch {
	case info.Form == model.Flags || m.CatchAll:
		r.errorf(unknown.namePlace(), "!unknown cannot stand under a flag or a catch-all").suggest("remove it")
	case unknown.Marker == nil && (l.Expr != nil || len(l.body) > 0):
		r.errorf(unknown.namePlace(), "%s has fields, but is marked as unknown", m.Key).suggest("remove this line if they are right")
	default:
		info.Unknown, info.unknownLine = append(info.Unknown, m), unknown
	}
}

// checkUnknownMembers makes sure that the tag of a member which is !unknown is
// refused. Taken for a plain value or for the catch-all, it would be misread in silence.
func (r *resolver) checkUnknownMembers(info *defInfo) {
	if len(info.Unknown) == 0 {
		return
	}
	if !info.HasBodies() || slices.ContainsFunc(info.Members, func(m *model.Member) bool { return m.CatchAll }) {
		r.errorf(info.unknownLine.namePlace(), "a member of %s cannot be unknown, as that enum reads any tag", info.Key).
			suggest("!unknown needs another member with fields, and no catch-all")
	}
}
