package protodef

import (
	"io/fs"
	"maps"
)

// Edition is one of the two halves of minecraft-data. They share ProtoDef, but
// list their releases and packets differently, and mean other things by "varint".
type Edition struct {
	title    string
	natives  map[string]string // our built-in for each of ProtoDef's types that has no options
	misspelt map[string]string // what is meant by a path in the data that leads nowhere

	releases func(data fs.FS) ([]release, error) // oldest first
	packets  func(c *converter, r release, protocol map[string]any)
	// settings returns what protocol.toml has after the versions.
	settings func(releases []release, files map[string]string) string
}

// Editions has them by the names that their protocols usually get.
var Editions = map[string]*Edition{"java": java, "bedrock": bedrock}

// withSharedNatives adds those that are the same in both editions.
func withSharedNatives(own map[string]string) map[string]string {
	maps.Copy(own, map[string]string{
		"bool": "Bool", "f32": "Float32", "f64": "Float64", "restBuffer": "Bytes",
		"i8": "SInt8", "i16": "SInt16", "i32": "SInt32", "i64": "SInt64", "u8": "UInt8", "u16": "UInt16", "u32": "UInt32", "u64": "UInt64",
	})
	return own
}
