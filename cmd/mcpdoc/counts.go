package main

import (
	"fmt"
	"strconv"
	"strings"

	"mcpdoc/model/codec"
	"mcpdoc/model/codec/jsontree"
)

// appendCounts appends how often a packet's grids hold each entry of a registry, a
// line for each or one of JSON.
func appendCounts(dst []byte, m *codec.Message, registry string, asJSON bool) ([]byte, error) {
	shares, err := m.Count(registry)
	if err != nil {
		return dst, err
	}
	table := m.Table(registry)
	if asJSON {
		dst = append(dst, '[')
	}
	for i, share := range shares {
		name := ""
		if table != nil {
			name = table.Name(int64(share.Value))
		}
		if !asJSON {
			dst = fmt.Appendf(dst, "%d\t%s\n", share.Count, strings.TrimSpace(fmt.Sprint(share.Value, "\t", name)))
			continue
		}
		if i > 0 {
			dst = append(dst, ',')
		}
		dst = strconv.AppendInt(append(dst, `{"count":`...), int64(share.Count), 10)
		dst = strconv.AppendUint(append(dst, `,"value":`...), uint64(share.Value), 10)
		if name != "" {
			dst = jsontree.AppendString(append(dst, `,"name":`...), name)
		}
		dst = append(dst, '}')
	}
	if asJSON {
		dst = append(dst, "]\n"...)
	}
	return dst, nil
}
