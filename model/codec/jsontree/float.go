package jsontree

import (
	"math"
	"strconv"
)

// AppendFloat appends the shortest text that reads back as the same float of
// 32 or 64 bits. NaN and the infinities, which JSON lacks, are spelt as in Java.
func AppendFloat(dst []byte, f float64, bits int) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(dst, "NaN"...)
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case f == 0 && math.Signbit(f):
		return append(dst, "-0.0"...) // many readers take -0 for the integer 0
	case size < 1<<24 && f == math.Trunc(f):
		return strconv.AppendInt(dst, int64(f), 10)
	case size < 1e-6 || size >= 1e15:
		return strconv.AppendFloat(dst, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, bits)
}
