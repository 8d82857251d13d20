package codec

// AppendAfresh appends the bytes of the values, written afresh, so that a test can tell
// a fault of the encoder from one of the JSON. It appends nothing after an error.
func (m *Message) AppendAfresh(dst []byte) []byte {
	if m.err != nil {
		return dst
	}
	return m.decoder.encode(dst, 0, m.Root().node().next)
}
