package model

// Class is what a scalar's bytes mean.
type Class uint8

// The classes of scalar.
const (
	ClassInt      Class = iota
	ClassFloat          // IEEE 754
	ClassBool           // one byte, true unless 0
	ClassUUID           // 16 bytes
	ClassJavaUTF        // a UInt16 count of bytes, then modified UTF-8
	ClassNBT            // a tag type, then its payload; type 0 means absent
	ClassNamedNBT       // as ClassNBT, with a name after the tag type
	ClassGzipNBT        // an SInt16 count of bytes, or -1 for absent, then gzipped ClassNamedNBT
	ClassLpVec3         // the packed velocity of Java Edition 1.21.9
)

// Scalar is a built-in type that takes no arguments.
type Scalar struct {
	Name         string
	Class        Class
	Bits         int // the width of the value; 0 where its class has none
	Signed       bool
	Var          bool // seven bits a byte, least significant first
	ZigZag       bool // with Var: the sign is the lowest bit
	LittleEndian bool
}

// Scalars is the table of scalars. A new number type needs only a row.
var Scalars = []*Scalar{
	{Name: "Bool", Class: ClassBool, Bits: 8},
	{Name: "SInt8", Bits: 8, Signed: true},
	{Name: "SInt16", Bits: 16, Signed: true},
	{Name: "SInt32", Bits: 32, Signed: true},
	{Name: "SInt64", Bits: 64, Signed: true},
	{Name: "UInt8", Bits: 8},
	{Name: "UInt16", Bits: 16},
	{Name: "UInt32", Bits: 32},
	{Name: "UInt64", Bits: 64},
	{Name: "VInt", Bits: 32, Signed: true, Var: true},
	{Name: "VLong", Bits: 64, Signed: true, Var: true},
	{Name: "Float32", Class: ClassFloat, Bits: 32},
	{Name: "Float64", Class: ClassFloat, Bits: 64},
	{Name: "Angle", Bits: 8},
	{Name: "UUID", Class: ClassUUID, Bits: 128},
	{Name: "JavaUTF", Class: ClassJavaUTF},
	{Name: "NBT", Class: ClassNBT},
	{Name: "NamedNBT", Class: ClassNamedNBT},
	{Name: "GzipNBT", Class: ClassGzipNBT},
	{Name: "LpVec3", Class: ClassLpVec3},
}

// ScalarNamed returns the scalar with a name, or nil.
func ScalarNamed(name string) *Scalar {
	switch name {
	case "VInt32":
		name = "VInt"
	case "VInt64":
		name = "VLong"
	}
	for _, s := range Scalars {
		if s.Name == name {
			return s
		}
	}
	return nil
}

// Constructors names the built-in types that take arguments.
var Constructors = []string{
	"String", "Bytes", "Array", "Optional", "Sized", "Until", "Chained",
	"ConstrainU", "SInt", "UInt", "Tag", "Body", "Packet",
}
