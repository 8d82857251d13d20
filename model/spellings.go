package model

import "strings"

// Logs and libraries each have their own words for versions and directions. The theme's
// versions.js and query.js take the same ones, and a browser test holds the two together.

// plainRelease drops the "v" or "mc" before a release, and Bukkit's "-R0.1-SNAPSHOT" after it.
func plainRelease(text string) string {
	text = strings.ToLower(strings.TrimSpace(text))
	for _, prefix := range []string{"v", "mc"} {
		if rest, found := strings.CutPrefix(text, prefix); found && len(dotted(rest[:min(len(rest), 1)])) > 0 {
			text = rest
		}
	}
	release, revision, _ := strings.Cut(strings.TrimSuffix(text, "-snapshot"), "-r")
	if len(dotted(revision)) == 2 {
		return release
	}
	return text
}

// withoutZeroPatch turns "1.20.0" into "1.20".
func withoutZeroPatch(release string) string {
	if len(dotted(release)) != 3 {
		return release
	}
	return strings.TrimSuffix(release, ".0")
}

// FindDirection reads a direction in any usual wording, such as "client", "toClient",
// "CLIENTBOUND", "S2C", "from the server" or "Server → client".
func FindDirection(text string) (to Direction, found bool) {
	wanted := strings.TrimPrefix(Fold(text), "sent")
	for _, pair := range [][2]string{{"the", ""}, {"→", "2"}, {">", "2"}, {"←", "from"}, {"<", "from"}} {
		wanted = strings.ReplaceAll(wanted, pair[0], pair[1])
	}
	for direction, ends := range [...][2]string{Clientbound: {"server", "client"}, Serverbound: {"client", "server"}} {
		from, to := ends[0], ends[1]
		switch wanted {
		case to, to + "bound", "to" + to, "from" + from, "by" + from, from + "to" + to, "from" + from + "to" + to,
			from + "2" + to, from[:1] + "2" + to[:1], to + "from" + from, to[:1] + "from" + from[:1]:
			return Direction(direction), true
		}
	}
	return 0, false
}
