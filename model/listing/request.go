package listing

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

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
	site    *schema.Site
	listing *Listing
}

type answer struct {
	List    *View   `json:"list,omitempty"`
	Kinds   []Kind  `json:"kinds,omitempty"`
	Picked  *Picked `json:"picked,omitempty"`
	Refusal string  `json:"refusal,omitempty"`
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
		return s.read(get("schema"), get("channels"), get("secret"))
	case s.listing == nil:
		return answer{}, errors.New("no capture is open")
	case op == "narrow":
		s.listing.Filter(setOf(r.Get("kinds")), get("onlyFailed") == "true")
		fallthrough
	case op == "list":
		defer s.site.Retry()
		return answer{List: s.listing.View(number("first"), number("count"))}, nil
	case op == "pick":
		return answer{Picked: s.listing.Pick(number("entry"))}, nil
	default:
		return answer{}, fmt.Errorf("unknown request %q", op)
	}
}

// setOf reads an array of numbers, and gives nil for anything else.
func setOf(array jsontree.Value) map[int]bool {
	if array.Kind() != jsontree.Array {
		return nil
	}
	set := map[int]bool{}
	for item := range array.Items() {
		if n, err := strconv.Atoi(item.Text()); err == nil {
			set[n] = true
		}
	}
	return set
}

func (s *Server) read(schemaURL, channelURLs, secret string) (answer, error) {
	s.site, s.listing = schema.NewSite(s.Host.Fetch), nil
	protocol, err := s.site.Whole(schemaURL)
	if err != nil {
		return answer{}, err
	}
	s.listing, err = Read(protocol, s.site.Channels(channelURLs), secret, s.Host.Files()...)
	if err != nil {
		return answer{}, err
	}
	return answer{Kinds: s.listing.Kinds()}, nil
}
