// Package serve shows a project's site while it is edited.
//
// A site has tens of thousands of pages and its author looks at one, so nothing
// is built: a page is rendered when it is asked for. The hard part is knowing
// what to show. An editor's save is several changes on disk, between which the
// project looks broken, and some mistakes are found only by a check of the
// whole site, which no page should have to wait for.
//
// The watcher says that files may have changed, the follower reads them and
// decides what is shown, and the Server answers browsers and tells open pages.
package serve

import (
	"bytes"
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"mcpdoc/model/source"
	"mcpdoc/render"
	"mcpdoc/site"
)

// Options adjusts a [Server].
type Options struct {
	// Host is a name that requests may use, besides localhost and IP addresses.
	Host string
	// Report, if set, hears of the project's mistakes whenever they change.
	Report func([]source.Diagnostic)
}

// Server is the handler of a site that is being edited. It renders each page
// when it is asked for, from memory, and tells open pages of every save.
type Server struct {
	follower
	host    string
	stop    context.CancelFunc
	stopped chan struct{}
}

// New returns at once. The first requests wait for the project to load.
func New(p *site.Project, options Options) *Server {
	ctx, stop := context.WithCancel(context.Background())
	s := &Server{host: options.Host, stop: stop, stopped: make(chan struct{})}
	s.follower = follower{project: p, report: options.Report, watcher: newWatcher(), state: &state{replaced: make(chan struct{})}}
	s.loading.Lock() // until the follower has read the project
	go func() {
		defer close(s.stopped)
		defer s.watcher.close()
		s.run(ctx)
	}()
	return s
}

// Close stops watching the project, and hangs up on open pages.
func (s *Server) Close() {
	s.stop()
	<-s.stopped
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for _, header := range site.Headers {
		w.Header().Set(header.Name, header.Value)
	}
	w.Header().Set("Cache-Control", "no-cache")
	switch {
	case !s.answersTo(r.Host):
		http.Error(w, "mcpdoc serve answers to localhost, to IP addresses and to the name in --addr", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "the site can only be read", http.StatusMethodNotAllowed)
	case r.URL.Path == liveSocketPath:
		serveSocket(w, r, &s.follower, s.stopped)
	case strings.HasPrefix(r.URL.Path, livePath):
		serveLiveFile(w, r)
	default:
		s.serveSite(w, r)
	}
}

// answersTo keeps a web page from reading the site by pointing its own host
// name at this machine.
func (s *Server) answersTo(hostAndPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostAndPort}).Hostname())
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || strings.HasSuffix(host, ".localhost") || host != "" && strings.EqualFold(host, s.host)
}

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) {
	now := s.current()
	e := now.edition
	if e == nil {
		servePlaceholder(w, http.StatusServiceUnavailable, "", now.problems)
		return
	}
	route, found := e.find(r.URL.Path)
	if !found {
		if folder, ok := e.find(r.URL.Path + "/"); ok {
			http.Redirect(w, r, (&url.URL{Path: folder.Path, RawQuery: r.URL.RawQuery}).String(), http.StatusFound)
			return
		}
		notFound, ok := e.find(render.NotFoundPath)
		if !ok {
			http.NotFound(w, r)
			return
		}
		route = notFound
	}

	var out bytes.Buffer
	if err := route.Render(&out); err != nil {
		servePlaceholder(w, http.StatusInternalServerError, e.id, []source.Diagnostic{{File: route.File(), Line: 1, Column: 1, Message: err.Error()}})
		return
	}
	body := out.Bytes()
	if strings.HasSuffix(route.File(), ".html") {
		body = stamp(body, e.id)
	}
	if !found {
		writeHTML(w, http.StatusNotFound, body)
		return
	}
	if strings.HasPrefix(route.Path, render.AssetsPath) {
		w.Header().Set("Cache-Control", site.CacheForever)
	}
	if kind := site.WasmType(route.Path); kind != "" {
		w.Header().Set("Content-Type", kind)
	}
	http.ServeContent(w, r, route.File(), time.Time{}, bytes.NewReader(body))
}

// find returns the route that a static host would answer a path with. Most
// editions see few requests, so a search costs less than an index would.
func (e *edition) find(path string) (render.Route, bool) {
	// A page's route is its folder, and that of an author's own index.html is the file.
	// Either can be asked for in both ways.
	asFolder, asFile := path, path
	if strings.HasSuffix(path, "/index.html") {
		asFolder = strings.TrimSuffix(path, "index.html")
	} else if strings.HasSuffix(path, "/") {
		asFile = path + "index.html"
	}
	routes := e.pages.RoutesNear(path)
	i := slices.IndexFunc(routes, func(route render.Route) bool { return route.Path == asFolder || route.Path == asFile })
	if i < 0 {
		return render.Route{}, false
	}
	return routes[i], true
}
