// Package mcpdoc holds the bundled project: the definitions of Java Edition
// and OpenBoatUtils, their guides, the manual and the default theme.
package mcpdoc

import "embed"

// Bundled is the bundled project's folder.
//
//go:embed mcpdoc.toml definitions content themes
var Bundled embed.FS
