package javasample

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"mcpdoc/model"
)

// PackageName is the Java package for a protocol, where its user names none.
func PackageName(p *model.Protocol) string { return "protocol." + packagePart(p.Name) }

// IsPackageName reports whether a text can follow the keyword package.
func IsPackageName(name string) bool {
	for part := range strings.SplitSeq(name, ".") {
		if !identifier.MatchString(part) || keywords[part] {
			return false
		}
	}
	return !strings.HasPrefix(name+".", "java.") // no JVM loads such a class
}

var (
	identifier    = regexp.MustCompile(`^[A-Za-z_]\w*$`)
	notIdentifier = regexp.MustCompile(`\W`)
)

func packagePart(name string) string {
	part := notIdentifier.ReplaceAllString(strings.ToLower(name), "_")
	if !identifier.MatchString(part) || keywords[part] {
		return "_" + part
	}
	return part
}

// Package returns the sources of all a version's packets, by their paths from
// the root of a source tree. Each state and direction is a package below the
// named one. The errors are those of the packets that are left out.
func Package(v *model.Version, name string, api *API) (files map[string]string, leftOut []error) {
	library, files := NewLibrary(v.Packets), map[string]string{}
	add := func(pkg, class, code string) {
		files[path.Join(strings.ReplaceAll(pkg, ".", "/"), class+".java")] = "package " + pkg + ";\n\n" + code
	}
	add(name, LibraryClass, string(library.AppendCode(nil, api)))
	statePackages := packagesOfStates(v, name)
	for _, packet := range v.Packets {
		sample, err := library.Samples.Of(packet)
		if err != nil {
			leftOut = append(leftOut, fmt.Errorf("%s is left out: %w", packet.History.Path(), err))
			continue
		}
		code := sample.Code(api, packet)
		if strings.Contains(code, LibraryClass+".") {
			code = "import " + name + "." + LibraryClass + ";\n" + code
		}
		add(statePackages[packet.State.Name]+"."+packet.To.String(), sample.Class, code)
	}
	return files, leftOut
}

// packagesOfStates keeps apart states whose names differ only in punctuation.
func packagesOfStates(v *model.Version, root string) map[string]string {
	packages, taken := map[string]string{}, map[string]bool{}
	for _, packet := range v.Packets {
		state := packet.State.Name
		switch {
		case packages[state] != "":
		case state == "":
			packages[state] = root
		default:
			part := packagePart(state)
			for taken[part] || strings.EqualFold(part, LibraryClass) {
				part += "_"
			}
			packages[state], taken[part] = root+"."+part, true
		}
	}
	return packages
}
