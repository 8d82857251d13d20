// Package proof holds bundled definitions against a second implementation, the
// peer, for the tests in javaproof and bedrockproof.
//
// A round trip proves little: a reader that takes a zigzag varint for a plain
// one still writes back the bytes that it read. So the codec makes up packets
// that reach every field and branch, and the peer reports each primitive that
// it reads from them. The two name and nest fields differently, but must cut
// the bytes at the same bits, and read each piece in the same encoding to the
// same value.
//
// Where the peer is wrong, a published table lists the place. Made-up values
// then keep clear of it, so that all around it is still compared, and a row
// that excuses nothing fails the test too.
package proof
