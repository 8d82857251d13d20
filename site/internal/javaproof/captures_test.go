package javaproof

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/internal/proof"
	"mcpdoc/site/testenv"
)

// The captures are minecraft-packets' recordings of the game's own servers.
const captureCount = 3358

func TestCapturesRoundTrip(t *testing.T) {
	t.Parallel()
	java := resolvetest.Bundled(t, "java")
	s := proof.Selected(t, java)
	root := filepath.Join(testenv.NodeModules(t, testenv.Minecraft), "minecraft-packets/minecraft-packets/data/pc")
	files, err := filepath.Glob(filepath.Join(root, "*/from-*/*/*.raw"))
	if err != nil || len(files) != captureCount {
		t.Fatalf("found %d captures, want %d: %v", len(files), captureCount, err)
	}
	m := codec.New(deflate.Standard{}).NewMessage()
	for _, file := range files {
		name := filepath.ToSlash(strings.TrimPrefix(file, root))[1:]
		parts := strings.Split(name, "/")
		release, alias := parts[0], parts[2]
		version, err := java.FindVersion(release)
		if err != nil {
			t.Fatal(err)
		}
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		scope := codec.Scope{Version: version, State: java.FindState("play"), To: model.Clientbound}
		err = roundTrip(m, scope, data, alias)
		wanted := s.HasName(alias) || m.Packet() != nil && s.Has(m.Packet())
		if err != nil && wanted && s.HasVersion(version) {
			t.Errorf("%s (%d): %v\n%.60x", name, version.Number, err, data)
		}
	}
}

func roundTrip(m *codec.Message, scope codec.Scope, data []byte, alias string) error {
	if err := m.Decode(scope, data); err != nil {
		return err
	}
	if !slices.Contains(m.Packet().Aliases, alias) {
		return fmt.Errorf("decodes as %s, which has no alias %s", m.Packet().Name, alias)
	}
	json := m.AppendJSON(nil)
	if err := m.SetJSON(scope, string(json)); err != nil {
		return fmt.Errorf("its JSON is refused: %w", err)
	}
	if !bytes.Equal(m.Bytes(), data) {
		return fmt.Errorf("its JSON encodes as %.60x", m.Bytes())
	}
	// Raw bytes would carry a misread value through unnoticed, and the game writes none that need them.
	if at := bytes.Index(json, []byte(`"$raw"`)); at >= 0 {
		return fmt.Errorf("needs raw bytes after %s", json[max(0, at-80):at])
	}
	return nil
}
