package fieldtable

import "mcpdoc/model"

// The rows that a layout has of its own, whatever is unfolded between them.

// soleValue returns the field of a member that was written as "Name: Type".
func soleValue(m *model.Member) *model.Field {
	if len(m.Body) == 1 && m.Body[0].Field != nil && m.Body[0].Field.Name == "value" {
		return m.Body[0].Field
	}
	return nil
}

// hasMoreRows reports whether a layout's own rows are over a limit.
func hasMoreRows(def *model.Def, limit int) bool {
	if len(def.Items)+len(def.Members) > limit {
		return true
	}
	n := itemRows(def.Items) + len(def.Members)
	for _, m := range def.Members {
		if soleValue(m) == nil {
			n += itemRows(m.Body)
		}
	}
	return n > limit
}

func itemRows(items []model.Item) int {
	n := len(items)
	for _, item := range items {
		if item.Branch != nil {
			n += itemRows(item.Branch.Then) + itemRows(item.Branch.Else)
		}
	}
	return n
}

// OwnPaths lists, by dotted path, the rows that a layout's table has whatever is unfolded in it.
func OwnPaths(def *model.Def) []string {
	var paths []string
	for f := range model.Fields(def.Items) {
		paths = append(paths, f.Name)
	}
	for _, m := range def.Members {
		paths = append(paths, m.Name)
		if soleValue(m) == nil {
			for f := range model.Fields(m.Body) {
				paths = append(paths, m.Name+"."+f.Name)
			}
		}
	}
	return paths
}
