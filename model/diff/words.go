package diff

import (
	"strconv"
)

var changeNames = [...]string{"added", "removed", "renamed", "moved", "retyped", "condition", "renumbered", "body"}

// Names lists the changes in the set, each as one word.
func (c Change) Names() []string {
	var names []string
	for i, name := range changeNames {
		if c&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// Sign is "+" for what was added, "-" for what was removed and "~" for any other difference.
func (r *Row) Sign() string {
	switch {
	case r.Change == Added:
		return "+"
	case r.Change == Removed:
		return "-"
	case r.Differs():
		return "~"
	}
	return ""
}

// Name names the row's line, or the ends of its run.
func (r *Row) Name() string {
	if r.Kind == Run {
		return r.To.Name + " … " + r.Members.To[len(r.Members.To)-1].Name
	}
	return r.Line().Name
}

// Tags spells the tag of a member, or those of a run's ends, in both versions.
func (r *Row) Tags() (from, to string) {
	if r.Kind == Run {
		last := len(r.Members.To) - 1
		return r.From.Tag + " … " + r.Members.From[last].Tag, r.To.Tag + " … " + r.Members.To[last].Tag
	}
	if r.From != nil {
		from = r.From.Tag
	}
	if r.To != nil {
		to = r.To.Tag
	}
	return from, to
}

// Remarks says what happened to the row's own line, to a reader who sees both
// sides. With inFull, the remarks also hold what the sides would show.
func (r *Row) Remarks(inFull bool) []string {
	var remarks []string
	say := func(change Change, remark string, detail func() string) {
		if r.Change&change == 0 {
			return
		}
		if inFull && detail != nil {
			remark += detail()
		}
		remarks = append(remarks, remark)
	}
	say(Added, "added", r.lineInFull)
	say(Removed, "removed", r.lineInFull)
	say(Renamed, "renamed", func() string { return " from " + r.From.Name })
	say(Moved, r.move(), nil)
	say(Retyped, "type changed", func() string { return " from " + r.From.Type + " to " + r.To.Type })
	say(Reconditioned, "condition changed", func() string { return " (was " + when(r.From) + ", now " + when(r.To) + ")" })
	if r.Change&Renumbered != 0 {
		say(Renumbered, r.renumbering(), func() string {
			from, to := r.Tags()
			return " from " + from + " to " + to
		})
	}
	say(Rebodied, "fields changed", nil)
	return remarks
}

// move names a field that was passed. The one that now follows may have
// followed all along, and naming it would suggest that the two had swapped.
func (r *Row) move() string {
	switch {
	case r.Passed == nil:
		return "moved to the end"
	case r.Later:
		return "moved after " + r.Passed.Name
	}
	return "moved before " + r.Passed.Name
}

func (r *Row) lineInFull() string {
	line := r.Line()
	switch {
	case line.Tag != "":
		return " as " + line.Tag
	case line.Condition != "":
		return " (" + line.Type + " " + when(line) + ")"
	}
	return " (" + line.Type + ")"
}

func when(line *Line) string {
	if line.Condition == "" {
		return "always"
	}
	return "if " + line.Condition
}

func (r *Row) renumbering() string {
	remark := "renumbered"
	if !r.From.numbered || !r.To.numbered {
		remark = "retagged"
	}
	if r.Kind != Run {
		return remark
	}
	remark = strconv.Itoa(len(r.Members.To)) + " members " + remark
	if shift := r.To.value - r.From.value; r.From.numbered && r.To.numbered {
		if shift > 0 {
			return remark + " by +" + strconv.FormatInt(shift, 10)
		}
		return remark + " by " + strconv.FormatInt(shift, 10)
	}
	return remark
}

// Names lists the chain's types.
func (c Chain) Names() []string {
	names := make([]string, len(c))
	for i, step := range c {
		names[i] = step.To.Name
	}
	return names
}
