package resolve_test

import (
	"testing"

	"mcpdoc/model/resolve/resolvetest"
)

func TestCommentsStayOutOfTheModel(t *testing.T) {
	packet := resolvetest.Text(t, `## Above. <!-- secret
A(1, 0) -> Client:  ## secret --> Beside.
  # secret
  ### secret
  (2) !note See #12. <!-- secret  # secret
    secret --> Done.
  (2) !note <!-- secret -->

  ## Keeps `+"`<!-- code -->`"+`.
  ## <!--
  ## secret
  ## -->
  a: String  # secret
  @ a == "# <!-- text -->":  ## <!-- secret -->
    b: Bool
    # secret
  c: Bool
`).Latest().Packets[0]
	for _, test := range [][2]string{
		{packet.Doc.Value, "Above. Beside."},
		{packet.Items[0].Field.Doc.Value, "Keeps `<!-- code -->`."},
		{packet.Items[1].Branch.Doc.Value, ""},
		{packet.History.Notes[len(packet.History.Notes)-1].Text.Value, "See #12. Done."},
		{packet.Source.Value, `A(1, 0) -> Client:  ##  Beside.
  (2) !note See #12.
   Done.
  (2) !note

  ## Keeps ` + "`<!-- code -->`" + `.
  a: String
  @ a == "# <!-- text -->":
    b: Bool
  c: Bool`},
	} {
		if test[0] != test[1] {
			t.Errorf("got %q, want %q", test[0], test[1])
		}
	}
}
