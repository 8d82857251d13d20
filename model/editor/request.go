package editor

import (
	"errors"
	"fmt"
	"strconv"

	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/connection"
)

// answer has the text that a request asked for, or else a view.
type answer struct {
	Text    string `json:"text,omitempty"`
	View    *View  `json:"view,omitempty"`
	Refusal string `json:"refusal,omitempty"` // why the request failed
}

// Handle serves a request of the page. Both it and the answer are JSON, whose
// types the theme declares in encoder/client.js.
func (e *Editor) Handle(request string) string {
	a, err := e.serve(request)
	if err != nil {
		a.Refusal = err.Error()
	}
	e.answered = jsontree.Append(e.answered[:0], a)
	return string(e.answered)
}

func (e *Editor) serve(request string) (answer, error) {
	if len(request) > maxText {
		return answer{}, fmt.Errorf("the text is longer than the limit of %d MiB", maxText>>20)
	}
	r, err := jsontree.Parse(request)
	if err != nil {
		return answer{}, err
	}
	op := r.Get("op").Text()
	if op != "open" && e.protocol == nil {
		return answer{}, errors.New("the encoder has not started")
	}
	if op == "copy" {
		text, err := e.Copy(r.Get("format").Text())
		return answer{Text: text}, err
	}
	err = e.apply(op, r)
	if e.protocol == nil {
		return answer{}, err
	}
	return answer{View: e.View()}, err
}

func (e *Editor) apply(op string, r jsontree.Value) error {
	get := func(key string) string { return r.Get(key).Text() }
	path, text, on := get("path"), get("text"), get("on") == "true"
	at, _ := strconv.Atoi(get("at")) // 0 when the request has none
	switch op {
	case "open":
		return e.Open(Page{get("schema"), get("protocol"), get("carrier"), get("java"), get("channels"), get("version"), get("packet"), get("example")}, get("fragment"))
	case "captured":
		c := Captured{Link: get("link"), Hex: get("hex")}
		for table := range r.Get("tables").Items() {
			c.Tables = append(c.Tables, table.Text())
		}
		return e.OpenCaptured(c)
	case "type":
		return e.Type(text)
	case "typeAll":
		return e.TypeAll(text)
	case "threshold":
		return e.TypeThreshold(text)
	case "commit":
		e.Commit()
	case "undo":
		e.Undo()
	case "redo":
		e.Redo()
	case "paste":
		return e.Paste(text)
	case "wrap":
		return e.Wrap(connection.Layer(get("layer")), get("threshold"), get("java"))
	case "batch":
		return e.SetBatch(get("compression"), get("transport"), get("packet"))
	case "filter":
		return e.Filter(get("version"), get("state"), get("receiver"))
	case "pick":
		e.Pick(at)
	case "turn":
		e.TurnTo(at)
	case "reveal":
		e.Reveal(at)
	case "set":
		e.Set(path, text)
	case "present":
		e.SetPresent(path, on)
	case "add":
		e.Add(path)
	case "remove":
		e.Remove(path)
	case "brush":
		e.SetBrush(path, text)
	case "paint":
		e.Paint(path, at)
	case "fold":
		e.Fold(path, on)
	case "scroll":
		e.Scroll(path, at)
	default:
		return fmt.Errorf("unknown request %q", op)
	}
	return nil
}
