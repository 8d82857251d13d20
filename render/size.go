package render

import (
	"fmt"
	"strconv"

	"mcpdoc/model"
)

// manyBytes is where an upper bound stops being worth showing.
const manyBytes = 10_000

func spellSize(size model.Size) string {
	switch {
	case size.Max >= manyBytes:
		return "varies"
	case size.Min == size.Max:
		return strconv.FormatInt(size.Min, 10)
	}
	return fmt.Sprintf("%d–%d", size.Min, size.Max)
}
