package codec_test

import (
	_ "embed"
	"errors"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/resolve/resolvetest"
)

//go:embed testdata/every-type.nmp
var everyTypeText string

func everyType(t testing.TB) *model.Protocol { return resolvetest.Text(t, everyTypeText) }

func asError(t testing.TB, err error) *codec.Error {
	t.Helper()
	refusal, ok := errors.AsType[*codec.Error](err)
	if !ok {
		t.Fatalf("got %v, want a *codec.Error", err)
	}
	return refusal
}

func protocolNamed(t testing.TB, name string) *model.Protocol {
	if name == "every-type" {
		return everyType(t)
	}
	return resolvetest.Bundled(t, name)
}
