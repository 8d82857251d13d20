package main

import (
	"bytes"
	"testing"
)

func TestJoinDataKeepsMemoryAndOtherSections(t *testing.T) {
	const start = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01"
	apart := []byte(start + "\x0b\x0e\x02" + "\x00\x41\x01\x0b\x02ab" + "\x00\x41\x05\x0b\x01c")
	joined := []byte(start + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c")
	if got, err := joinData(apart); err != nil || !bytes.Equal(got, joined) {
		t.Errorf("got %q and %v, want %q", got, err, joined)
	}
	if _, err := joinData(apart[:len(apart)-1]); err == nil {
		t.Error("a module that is cut short was accepted")
	}
}
