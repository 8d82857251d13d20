// Package adminproof holds the definitions of RCON, Query and the legacy ping
// to clients that others wrote.
//
// Each test is a small server on loopback that knows nothing of the bytes: it
// decodes what a client from npm sends, and encodes its answers from JSON. If
// the client ends up with the values that the server meant, both directions agree.
package adminproof
