package render

import (
	"bytes"
	"testing"

	"mcpdoc/model"
	"mcpdoc/model/resolve/resolvetest"
)

func BenchmarkJavaSite(b *testing.B) {
	project := Project{Protocols: []*model.Protocol{resolvetest.Bundled(b, "java")}, BaseURL: "https://example.com/"}
	var out bytes.Buffer
	files, written := 0, 0
	b.ReportAllocs()
	for b.Loop() {
		routes := New(project).Routes()
		files, written = len(routes), 0
		for _, route := range routes {
			out.Reset()
			if err := route.Render(&out); err != nil {
				b.Fatal(err)
			}
			written += out.Len()
		}
	}
	b.ReportMetric(float64(files), "files")
	b.ReportMetric(float64(written)/1e6, "MB")
}

func BenchmarkRoutes(b *testing.B) {
	project := Project{Protocols: []*model.Protocol{resolvetest.Bundled(b, "java")}}
	b.ReportAllocs()
	for b.Loop() {
		New(project).Routes()
	}
}

func BenchmarkCheck(b *testing.B) {
	project := Project{Protocols: []*model.Protocol{resolvetest.Bundled(b, "java")}}
	b.ReportAllocs()
	for b.Loop() {
		checkSite(New(project))
	}
}
