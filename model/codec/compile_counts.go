package codec

import "mcpdoc/model"

// countPaths lists what the items use as counts, themselves or through the
// parameters of the structs that they hold.
func countPaths(items []model.Item) (paths [][]string) {
	eachCount(items, func(path []string, param *model.Field, of *model.Def) {
		if param == nil || isCount(param, of, map[*model.Field]bool{}) {
			paths = append(paths, path)
		}
	})
	return paths
}

// eachCount visits the paths that are counts, and those that are passed to a
// parameter of a struct, and so may be.
func eachCount(items []model.Item, visit func(path []string, param *model.Field, of *model.Def)) {
	for field := range model.Fields(items) {
		for t := field.Type; t != nil; t = t.Elem {
			if t.Count != nil && t.Count.Expr != nil {
				for path := range t.Count.Expr.Paths() {
					visit(path, nil, nil)
				}
			}
			for i, arg := range t.Args {
				if t.Kind == model.KindNamed && arg.Op == model.OpField {
					visit(arg.Path, t.Def.Params[i], t.Def)
				}
			}
		}
	}
}

func isCount(param *model.Field, of *model.Def, seen map[*model.Field]bool) (found bool) {
	seen[param] = true
	eachCount(of.Items, func(path []string, next *model.Field, inner *model.Def) {
		found = found || path[0] == param.Name && (next == nil || !seen[next] && isCount(next, inner, seen))
	})
	return found
}

// pathsWithin returns the rest of each path that starts with a name.
func pathsWithin(paths [][]string, name string) (rests [][]string) {
	for _, path := range paths {
		if len(path) > 0 && path[0] == name {
			rests = append(rests, path[1:])
		}
	}
	return rests
}
