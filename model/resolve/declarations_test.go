package resolve_test

import (
	"slices"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func TestElseIfIsAConditionInsideAnElse(t *testing.T) {
	const head = "A(1, 0 -> 2, 1 -> 3, 2) -> Client:\n  k: VInt\n  @ k == 1:\n    v: Bool\n"
	chain := resolvetest.Text(t, head+`
  (2) @ else if k > 5:
    v: VInt
  @ else if k == 2:
    (3) v: UUID
`)
	nested := resolvetest.Text(t, head+`
  (..<2) @ else:
    @ k == 2:
      (..<2) none: Nothing
  (2) @ else:
    @ k > 5:
      v: VInt
    @ else:
      @ k == 2:
        (3) v: UUID
Nothing -> Struct: None
`)
	if first := chain.Packets[0].In[0].Items[1].Branch; first.Else != nil {
		t.Errorf("a condition with nothing under it stays: %v", first.Else[0].Branch.If)
	}
	for _, v := range []int{1, 2} {
		if chain.Packets[0].In[v].Fingerprint != nested.Packets[0].In[v].Fingerprint {
			t.Errorf("the layouts differ in version %d", v+1)
		}
	}
}

func TestGenericAliasesAndEnums(t *testing.T) {
	p := resolvetest.Text(t, `
A(1, 0) -> Client:
choice: Either[List[Bool], Pair[UUID]]
@ choice == Either.Left:
  more: List[Bool]
List[T] -> Array[UInt8, T]
Pair[T] -> Struct:
first: T
Either[L, R] -> Enum[VInt]:
Left: L
Right: R
`)
	either := p.Packets[0].Latest().Items[0].Field.Type.Def
	left, right := either.Members[0].Body[0].Field.Type, either.Members[1].Body[0].Field.Type
	got := []string{
		left.String(), left.Underlying().String(), right.Def.Items[0].Field.Type.String(), p.FindType("List").Latest().Base.String(),
	}
	if want := []string{"List[Bool]", "Array[UInt8, Bool]", "UUID", "Array[UInt8, T]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPacketThatGoesBothWays(t *testing.T) {
	p := resolvetest.Text(t, `
Ping(1, 1) -> Both:
  time: Both
Chat(1, 2 -> 2, None) -> Client: None
Chat(2, 2) -> Both: None
Same(1, 3) -> Client: None
Same(1, 3) -> Server: None
Both -> VLong
`)
	for name, want := range map[string]struct{ choices, twins int }{"Ping": {1, 4}, "Chat": {2, 2}, "Same": {2, 0}} {
		found, twins := p.FindPackets(name, nil), 0
		for _, h := range found {
			for _, packet := range h.In {
				if packet != nil && packet.Twin() != nil {
					twins++
				}
			}
		}
		if choices := len(model.WithoutTwin(found)); len(found) != 2 || choices != want.choices || twins != want.twins {
			t.Errorf("%s: %d histories, %d choices and %d packets with a twin; want %+v", name, len(found), choices, twins, want)
		}
	}
}
