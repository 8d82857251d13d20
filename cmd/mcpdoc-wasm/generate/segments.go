package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

const (
	headerSize  = 8
	dataSection = 11
	opI32Const  = 0x41
	opEnd       = 0x0B
)

var errLayout = errors.New("the linker's output is not laid out as expected")

// joinData rewrites a module's initial memory as one segment. The linker leaves
// out every run of zeros, which takes some 50,000 segments, and their offsets
// cost gzip 90 KB more than the zeros do.
func joinData(wasm []byte) ([]byte, error) {
	out := slices.Clone(wasm[:headerSize])
	for r := (reader{data: wasm[headerSize:]}); len(r.data) > 0; {
		id := r.number()
		content := r.take(r.number())
		if id == dataSection {
			section := reader{data: content}
			content = oneSegment(section.memory())
			r.failed = r.failed || section.failed || len(section.data) > 0
		}
		if r.failed {
			return nil, errLayout
		}
		out = append(binary.AppendUvarint(append(out, byte(id)), uint64(len(content))), content...)
	}
	return out, nil
}

func oneSegment(memory []byte) []byte {
	const count, activeInMemory0, offset = 1, 0, 0
	section := binary.AppendUvarint([]byte{count, activeInMemory0, opI32Const, offset, opEnd}, uint64(len(memory)))
	return append(section, memory...)
}

type reader struct {
	data   []byte
	failed bool
}

// memory reads a data section. Its offsets are signed but never negative, and
// so read like any other number.
func (r *reader) memory() (memory []byte) {
	for range r.number() {
		mode, op, offset, end := r.number(), r.number(), r.number(), r.number()
		segment := r.take(r.number())
		if r.failed = r.failed || mode != 0 || op != opI32Const || end != opEnd; r.failed {
			return nil
		}
		memory = append(memory, make([]byte, max(0, offset+len(segment)-len(memory)))...)
		copy(memory[offset:], segment)
	}
	return memory
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.data)
	r.failed = r.failed || size <= 0
	r.take(max(size, 0))
	return int(n)
}

func (r *reader) take(size int) (taken []byte) {
	if size > len(r.data) {
		r.failed, size = true, len(r.data)
	}
	taken, r.data = r.data[:size], r.data[size:]
	return taken
}
