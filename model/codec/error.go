package codec

import (
	"fmt"
	"strconv"
	"strings"

	"mcpdoc/model"
	"mcpdoc/model/codec/jsontree"
)

// Error says why bytes or JSON were refused.
type Error struct {
	// Path leads to the value as it would in JSON: "entries[0].name". It is
	// empty for the packet as a whole.
	Path string
	// Offset counts bytes from the start of the input.
	Offset int
	// InJSON is set when the input is JSON.
	InJSON bool
	// Reason says what was expected and what was found.
	Reason string
}

func (e *Error) Error() string {
	const longestPath = 200
	place := e.Path
	if len(place) > longestPath {
		place = strings.ToValidUTF8(place[:longestPath/2]+"…"+place[len(place)-longestPath/2:], "")
	}
	if !e.InJSON {
		place = strings.TrimPrefix(place+" at offset "+strconv.Itoa(e.Offset), " ")
	}
	if place == "" {
		return e.Reason
	}
	return place + ": " + e.Reason
}

// AppendJSON appends an object with "error", "offset" and, if there is one, "path".
func (e *Error) AppendJSON(dst []byte) []byte {
	dst = jsontree.AppendString(append(dst, `{"error":`...), e.Error())
	dst = append(append(dst, `,"offset":`...), fmt.Sprint(e.Offset)...)
	if e.Path != "" {
		dst = jsontree.AppendString(append(dst, `,"path":`...), e.Path)
	}
	return append(dst, '}')
}

// failure unwinds a walk, as a panic that [attempt] stops. Checking an error
// after every value would double the size of each walk, and slow it.
type failure struct {
	node   int32 // the value at fault
	offset int
	reason string
}

func attempt(walk func()) (failed *failure) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			failed, ours = r.(*failure)
			if !ours {
				panic(r)
			}
		}
	}()
	walk()
	return nil
}

// quote shows a piece of the input in a message.
func quote[Text string | []byte](text Text) string {
	return string(jsontree.AppendString(nil, clip(string(text))))
}

func clip(text string) string {
	const longest = 60
	return model.Clip(text, longest)
}

// choices lists what would have been accepted.
func choices(names []string) string {
	const most = 12
	switch {
	case len(names) == 0:
		return "there are none"
	case len(names) > most:
		return fmt.Sprintf("expected one of %s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	case len(names) == 1:
		return "expected " + names[0]
	}
	return "expected one of " + strings.Join(names, ", ")
}

const (
	tooDeep       = "values nest deeper than the limit of 1024"
	tooLarge      = "the packet is larger than the limit of 8 MiB"
	tooManyValues = "the packet has more values than the limit for its size"
)
