package resolve

import (
	"regexp"
	"strings"
)

var (
	// From 1.13 a channel's name is an identifier.
	channelName = regexp.MustCompile(`^[a-z0-9_.-]+:[a-z0-9_./-]+$`)
	// Before that it is a word such as BungeeCord or MC|Brand, of at most 20
	// characters. A protocol's versions need not be the game's, so either will do.
	oldChannelName = regexp.MustCompile(`^[!-9;-~]{1,20}$`)

	notInChannelName = regexp.MustCompile(`[^a-z0-9_.-]+`)
)

// checkChannel refuses the name of a plugin channel that the game would.
func (r *resolver) checkChannel(name string) {
	if name == "" || channelName.MatchString(name) || oldChannelName.MatchString(name) {
		return
	}
	// There is no fix, because the name must be the one that the mod registers.
	advice := "write namespace:path with a-z, 0-9, _, - and ., and / in the path"
	if words := strings.Fields(notInChannelName.ReplaceAllString(strings.ToLower(name), " ")); len(words) > 1 {
		advice += ", as in " + words[0] + ":" + strings.Join(words[1:], "_")
	}
	r.flawf(r.manifest.findString(name), "the game refuses the channel name %q", name).suggest(advice)
}
