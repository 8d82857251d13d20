package editor

import (
	"errors"
	"strconv"

	"mcpdoc/model/codec/jsontree"
)

// Handle serves a request of the page. Both it and the answer are JSON, whose
// types the theme declares in encoder/client.js. An answer has the "text" that
// was asked for, or else a "view", and a "refusal" if the request failed.
func (e *Editor) Handle(request string) string {
	r, err := jsontree.Parse(request)
	var answer object
	switch op := r.Get("op").Text(); {
	case err != nil:
	case op != "open" && e.protocol == nil:
		err = errors.New("the encoder has not started")
	case op == "copy":
		var text string
		text, err = e.Copy(r.Get("format").Text())
		answer.text("text", text)
	default:
		if err = e.apply(op, r); e.protocol != nil {
			answer.object("view", e.View().json())
		}
	}
	if err != nil {
		answer.text("refusal", err.Error())
	}
	return string(answer.bytes())
}

func (e *Editor) apply(op string, r jsontree.Value) error {
	get := func(key string) string { return r.Get(key).Text() }
	path, text, on := get("path"), get("text"), get("on") == "true"
	at, _ := strconv.Atoi(get("at")) // 0 when the request has none
	switch op {
	case "open":
		return e.Open(Page{get("schema"), get("carrier"), get("version"), get("packet"), get("example")}, get("fragment"))
	case "type":
		return e.Type(text)
	case "paste":
		return e.Paste(text)
	case "wrap":
		return e.Wrap(Layer(get("layer")), get("threshold"), get("java"))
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
	case "fold":
		e.Fold(path, on)
	case "scroll":
		e.Scroll(path, at)
	default:
		return errors.New("unknown request " + quoted(op))
	}
	return nil
}
