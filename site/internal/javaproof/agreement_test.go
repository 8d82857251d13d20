package javaproof

import (
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/internal/proof"
	"mcpdoc/site/testenv"
)

func TestAgreementWithNodeMinecraftProtocol(t *testing.T) {
	t.Parallel()
	peer := proof.StartNode(t, "testdata/peer.cjs", testenv.Minecraft)
	proof.Agree(t, resolvetest.Bundled(t, "java"), peer, "../../../content/java/differences/*.md")
}
