package javaproof

import (
	"bytes"
	"crypto"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/hex"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"mcpdoc/site/testenv"
)

// A signature verifies only against the very bytes that were signed, so the
// guide's examples are right if the peer's signatures verify against them.
func TestTheGuideListsTheBytesThatThePeerSigns(t *testing.T) {
	t.Parallel()
	var signed struct {
		Key        []byte
		Signatures map[string][]byte
	}
	runScript(t, "testdata/sign.cjs", &signed)
	key, err := x509.ParsePKCS1PublicKey(signed.Key)
	if err != nil {
		t.Fatal(err)
	}

	examples := exampleColumns(t, "../../../content/java/signing.md")
	if len(examples) != 4 {
		t.Fatalf("the guide has %d tables with examples, want 4", len(examples))
	}
	session, body, header, alone := examples[0], examples[1], examples[2], examples[3]
	if digest := sha256.Sum256(body); !bytes.HasSuffix(header, digest[:]) {
		t.Errorf("the header of 1.19.2 does not end with the hash of its body, %x", digest)
	}
	for version, message := range map[string][]byte{"1.19": alone, "1.19.2": header, "1.19.3": session, "1.21.4": session} {
		digest := sha256.Sum256(message)
		if err := rsa.VerifyPKCS1v15(key, crypto.SHA256, digest[:], signed.Signatures[version]); err != nil {
			t.Errorf("in %s the peer does not sign %x: %v", version, message, err)
		}
	}
}

// runScript runs a Node.js script that can use the Minecraft packages, and
// decodes the JSON that it prints.
func runScript(t *testing.T, script string, result any) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Node(t), script)
	cmd.Env = append(os.Environ(), "NODE_PATH="+testenv.NodeModules(t, testenv.Minecraft))
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", script, err)
	}
	if err := json.Unmarshal(output, result); err != nil {
		t.Fatalf("%s: %v", script, err)
	}
}

// exampleColumns joins the hex of each table whose last column is "Example".
func exampleColumns(t *testing.T, guide string) [][]byte {
	t.Helper()
	text, err := os.ReadFile(guide)
	if err != nil {
		t.Fatal(err)
	}
	var examples [][]byte
	for block := range strings.SplitSeq(string(text), "\n\n") {
		rows := strings.Split(block, "\n")
		if !strings.HasSuffix(rows[0], "| Example |") {
			continue
		}
		var digits strings.Builder
		for _, row := range rows[2:] {
			cells := strings.Split(row, "|")
			digits.WriteString(strings.NewReplacer("`", "", " ", "").Replace(cells[len(cells)-2]))
		}
		example, err := hex.DecodeString(digits.String())
		if err != nil {
			t.Fatalf("%s: %v", guide, err)
		}
		examples = append(examples, example)
	}
	return examples
}
