package crossbrowser

import (
	"bytes"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"mcpdoc/site/internal/browsertest"
	"mcpdoc/site/internal/sitetest"
)

// watched returns another address for a site, at which each page first runs
// testdata/faults.js. Each fault that the script finds goes to report.
func watched(t *testing.T, site string, report func(fault string)) string {
	address, err := url.Parse(site)
	sitetest.Must(t, err)
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: address.Scheme, Host: address.Host})
	proxy.ModifyResponse = addScript
	proxy.ErrorLog = log.New(io.Discard, "", 0) // A page that is left drops its requests.

	mux := http.NewServeMux()
	mux.Handle("/", proxy)
	mux.Handle("/test/", http.StripPrefix("/test/", http.FileServer(http.Dir("testdata"))))
	mux.HandleFunc("/test/fault", func(_ http.ResponseWriter, r *http.Request) {
		fault, _ := io.ReadAll(r.Body)
		report(string(fault))
	})
	return browsertest.Listen(t, mux) + address.Path
}

func addScript(response *http.Response) error {
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return nil
	}
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	page = bytes.Replace(page, []byte("<head>"), []byte(`<head><script src="/test/faults.js"></script>`), 1)
	response.Body = io.NopCloser(bytes.NewReader(page))
	response.Header.Del("Content-Length")
	return err
}
