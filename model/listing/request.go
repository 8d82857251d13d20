package listing

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"mcpdoc/model/codec/jsontree"
	"mcpdoc/model/export/schema"
)

// Host is what the browser lends.
type Host interface {
	// Fetch returns a file of the site, with any gzip taken off.
	Fetch(url string) ([]byte, error)
	// Files returns those that came with the request.
	Files() []io.Reader
}

// Server answers the requests of a page.
type Server struct {
	Host    Host
	listing *Listing
}

type answer struct {
	List    *View             `json:"list,omitempty"`
	Picked  map[string]string `json:"picked,omitempty"`
	Refusal string            `json:"refusal,omitempty"`
}

// Handle serves a request. Both it and the answer are JSON, whose types the theme
// declares in encoder/client.js.
func (s *Server) Handle(request string) string {
	a, err := s.serve(request)
	if err != nil {
		a.Refusal = err.Error()
	}
	text, _ := json.Marshal(a) // it holds only strings, integers and booleans
	return string(text)
}

func (s *Server) serve(request string) (answer, error) {
	r, err := jsontree.Parse(request)
	if err != nil {
		return answer{}, err
	}
	get := func(key string) string { return r.Get(key).Text() }
	number := func(key string) int {
		n, _ := strconv.Atoi(get(key)) // 0 when the request has none
		return n
	}
	switch op := get("op"); {
	case op == "read":
		return answer{}, s.read(get("schema"), get("secret"))
	case s.listing == nil:
		return answer{}, errors.New("no capture is open")
	case op == "list":
		return answer{List: s.listing.View(get("text"), get("onlyFailed") == "true", number("first"), number("count"))}, nil
	case op == "pick":
		return answer{Picked: s.listing.Pick(number("entry"))}, nil
	default:
		return answer{}, fmt.Errorf("unknown request %q", op)
	}
}

func (s *Server) read(schemaURL, secret string) error {
	s.listing = nil
	data, err := s.Host.Fetch(schemaURL)
	if err != nil {
		return err
	}
	folder := schemaURL[:strings.LastIndex(schemaURL, "/")+1]
	protocol, err := schema.Read(data, func(path string) ([]byte, error) { return s.Host.Fetch(folder + path) })
	if err != nil {
		return err
	}
	s.listing, err = Read(protocol, secret, s.Host.Files()...)
	return err
}
