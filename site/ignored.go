package site

import (
	"path"
	"regexp"
	"strings"
)

// wellKnownDir is where sites publish files for programs to find (RFC 8615).
const wellKnownDir = ".well-known"

func isHidden(base string) bool {
	return strings.HasPrefix(base, ".") && !strings.EqualFold(base, wellKnownDir)
}

// backupOfAFile needs two extensions, since world.save may be meant for readers.
var backupOfAFile = regexp.MustCompile(`\.\w+\.(save(\.\d+)?|old|backup|bkp|autosave|sw[mno])$`)

// IsIgnored reports whether a file name is hidden, or is one that editors and
// file managers use for themselves.
func IsIgnored(base string) bool {
	name := strings.ToLower(base)
	switch path.Ext(name) {
	case ".swp", ".swx", ".tmp", ".bak", ".orig", ".rej", ".crswap", ".kate-swp", ".crdownload":
		return true
	}
	const vimProbe = "4913" // Vim writes this file to see whether it may write
	switch name {
	case vimProbe, "thumbs.db", "desktop.ini", "__macosx", "icon\r":
		return true
	}
	const office, jetBrains = "~$", "___jb_"
	return isHidden(name) || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		strings.HasPrefix(name, office) || strings.Contains(name, jetBrains) ||
		strings.Count(name, ".") > 1 && backupOfAFile.MatchString(name)
}
