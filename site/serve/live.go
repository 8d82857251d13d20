package serve

import (
	"bytes"
	"embed"
	"fmt"
	"html"
	"net/http"
	"strings"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"mcpdoc/model/source"
	"mcpdoc/render"
)

const (
	livePath       = "/_live/"
	liveSocketPath = livePath + "socket"
)

//go:embed live
var liveFiles embed.FS

func serveLiveFile(w http.ResponseWriter, r *http.Request) {
	http.ServeFileFS(w, r, liveFiles, "live/"+strings.TrimPrefix(r.URL.Path, livePath))
}

// news is what an open page is told, when it connects and after each change.
type news struct {
	Edition  string              `json:"edition"`
	Problems []source.Diagnostic `json:"problems"`
}

// serveSocket uses a WebSocket because browsers allow a host only six ordinary
// connections: with an event stream each, a seventh tab would hang them all.
func serveSocket(w http.ResponseWriter, r *http.Request, f *follower, stopped <-chan struct{}) {
	socket, err := websocket.Accept(w, r, nil) // refuses pages of other origins
	if err != nil {
		return
	}
	defer func() { _ = socket.CloseNow() }()
	ctx := socket.CloseRead(r.Context())
	for {
		now := f.current()
		message := news{Problems: append([]source.Diagnostic{}, now.problems...)}
		if now.edition != nil {
			message.Edition = now.edition.id
		}
		if wsjson.Write(ctx, socket, message) != nil {
			return
		}
		select {
		case <-now.replaced:
		case <-ctx.Done():
			return
		case <-stopped:
			return
		}
	}
}

// stamp tells a page's script which edition it is part of, so that it notices
// a save that comes before it has connected.
func stamp(page []byte, edition string) []byte {
	const script = `src="` + render.LiveReloadPath
	return bytes.Replace(page, []byte(script), []byte(script+"?edition="+edition), 1)
}

const placeholder = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>The project has errors</title>
<link rel="icon" href="data:,">
<script type="module" src="` + render.LiveReloadPath + `"></script>
<h1>The project has errors</h1>
<p>This page appears when they are fixed.</p>
<pre>%s</pre>
`

// servePlaceholder stands in for a page that cannot be made.
func servePlaceholder(w http.ResponseWriter, status int, edition string, problems []source.Diagnostic) {
	var list strings.Builder
	for _, problem := range problems {
		fmt.Fprintln(&list, problem)
	}
	writeHTML(w, status, stamp(fmt.Appendf(nil, placeholder, html.EscapeString(list.String())), edition))
}

func writeHTML(w http.ResponseWriter, status int, page []byte) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = w.Write(page) // only a reader who has left makes this fail
}
