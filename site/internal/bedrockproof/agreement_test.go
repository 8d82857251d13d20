package bedrockproof

import (
	"testing"

	"mcpdoc/model/resolve/resolvetest"
	"mcpdoc/site/internal/proof"
	"mcpdoc/site/testenv"
)

func TestAgreementWithBedrockProtocol(t *testing.T) {
	t.Parallel()
	peer := proof.StartNode(t, "testdata/peer.cjs", testenv.Bedrock)
	proof.Agree(t, resolvetest.Bundled(t, "bedrock"), peer, "../../../content/bedrock/differences/*.md")
}

func TestEveryPacketAndTypeIsDescribed(t *testing.T) {
	t.Parallel()
	proof.Described(t, resolvetest.Bundled(t, "bedrock"))
}
