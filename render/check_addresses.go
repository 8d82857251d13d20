package render

import (
	"cmp"
	"strings"
)

// clashes finds the routes that want one address. It ignores case,
// as the file systems of macOS and Windows do.
func clashes(routes []Route) (problems []Problem) {
	claimed := make(map[string]*Route, len(routes))
	var files []*Route
	for i := range routes {
		route := &routes[i]
		key := strings.ToLower(route.Path)
		if strings.HasSuffix(key, "/index.html") {
			key = strings.TrimSuffix(key, "index.html")
		}
		if other := claimed[key]; other != nil {
			problems = append(problems, clash(route, other))
			continue
		}
		claimed[key] = route
		if !strings.HasSuffix(key, "/") && route.Source != "" {
			files = append(files, route)
		}
	}
	if len(files) == 0 {
		return problems
	}
	folders := map[string]*Route{}
	for i := range routes {
		key := strings.ToLower(routes[i].Path)
		for end := strings.LastIndexByte(key, '/'); end > 0 && folders[key[:end]] == nil; end = strings.LastIndexByte(key[:end], '/') {
			folders[key[:end]] = &routes[i]
		}
	}
	for _, file := range files {
		if inside := folders[strings.ToLower(file.Path)]; inside != nil {
			problems = append(problems, clash(file, inside))
		}
	}
	return problems
}

func clash(route, other *Route) Problem {
	if route.Source == "" {
		route, other = other, route
	}
	file := route.Source
	if file == "" {
		file = "definitions/" + strings.Split(route.Path, "/")[1]
	}
	return Problem{
		At: startOf(file), Length: 1, Suggestion: "rename it",
		Message: "the address " + route.Path + " is already taken by " + cmp.Or(other.Source, "a page that is generated"),
	}
}
