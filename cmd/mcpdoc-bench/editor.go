package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"go.lsp.dev/uri"

	"mcpdoc"
)

func (b *bench) editorRow() row {
	return row{name: "editor", work: "from an edit of Java Edition to its mistake in mcpdoc lsp, without a peer", table: b.editorTable}
}

// object is a JSON object.
type object = map[string]any

func (b *bench) editorTable(w io.Writer) error {
	project := b.path("edited")
	if err := os.CopyFS(project, mcpdoc.Bundled); err != nil {
		return err
	}
	file := filepath.Join(project, savedFile)
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	editor, err := b.startEditor()
	if err != nil {
		return err
	}
	defer editor.close()

	address := uri.File(file)
	editor.send(object{"id": 1, "method": "initialize", "params": object{"capabilities": object{}}})
	if err := editor.await(`"capabilities"`); err != nil {
		return err
	}
	editor.send(object{"method": "initialized", "params": object{}})
	editor.send(object{"method": "textDocument/didOpen", "params": object{
		"textDocument": object{"uri": address, "languageId": "nmp", "version": 0, "text": string(text)},
	}})
	var times []float64
	for edit := range 1 + 10*b.runs {
		time.Sleep(300 * time.Millisecond) // as between two words
		missing, start := fmt.Sprintf("Missing%dType", edit), time.Now()
		editor.send(object{"method": "textDocument/didChange", "params": object{
			"textDocument":   object{"uri": address, "version": edit + 1},
			"contentChanges": []object{{"text": fmt.Sprintf("%s\nEdited -> %s\n", text, missing)}},
		}})
		if err := editor.await(missing); err != nil {
			return err
		}
		times = append(times, time.Since(start).Seconds()*1000)
	}
	times = times[1:] // the first waits for the project to load
	slices.Sort(times)
	_, err = fmt.Fprintf(w, "\nFrom an edit to its mistake: %s ms at the median, %s at worst\n", figure(times[len(times)/2]), figure(slices.Max(times)))
	return err
}

// editor talks to a language server.
type editor struct {
	requests io.Writer
	answers  *textproto.Reader
	close    func()
}

func (b *bench) startEditor() (*editor, error) {
	server := b.ours("lsp")
	requests, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	answers, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	stop := func() {
		requests.Close()
		_ = server.Wait() // it complains that it was not shut down
	}
	return &editor{requests, textproto.NewReader(bufio.NewReader(answers)), stop}, server.Start()
}

// send leaves it to await to notice that the server has ended.
func (e *editor) send(message object) {
	message["jsonrpc"] = "2.0"
	body, _ := json.Marshal(message) // it is only text and numbers
	fmt.Fprintf(e.requests, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// await reads up to a message that holds some text.
func (e *editor) await(text string) error {
	for {
		header, err := e.answers.ReadMIMEHeader()
		if err != nil {
			return fmt.Errorf("waiting for %s from the language server: %w", text, err)
		}
		size, err := strconv.Atoi(header.Get("Content-Length"))
		if err != nil {
			return err
		}
		body := make([]byte, size)
		if _, err := io.ReadFull(e.answers.R, body); err != nil || bytes.Contains(body, []byte(text)) {
			return err
		}
	}
}
