// Package connection knows what surrounds a packet, and works out which packet
// some bytes are.
//
// The codec reads a packet only when it is told the version, the state and the
// direction, and is given exactly the ID and the body. People come with less and
// with more. Their bytes may lie in several layers:
//
//	frame:          length, [inflated length, zlib of]
//	  plugin message: ID, channel
//	    packet:         ID
//	      body:           fields
//
// In Bedrock Edition a batch of several packets takes the place of the frame. A
// [Framer] or a [Batcher] adds and removes the outermost, and a [Wrapper] all of them.
//
// The bytes may also be damaged, and nothing in them names their state or
// direction. So "it decodes" proves little: a packet that is cut short is often
// a whole packet of another state. A [Recogniser] therefore tries every layer
// and place, weighs each [Reading], damaged ones too, and ranks them. [Choose]
// then says which to believe, or that the bytes do not tell.
package connection
