package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

// savedFile is the definition that is edited.
const savedFile = "definitions/java/play/clientbound/spawn-entity.nmp"

// serveRun has times in milliseconds.
type serveRun struct {
	start float64
	saves []float64
}

// serverCase is a server, one of its pages, and the file that makes that page.
type serverCase struct {
	command    func(port string) []string
	page, file string
	edit       func(text []byte, mark string) []byte
}

func (b *bench) serveOurs() (serveRun, error) {
	return b.serve(serverCase{
		command: func(port string) []string {
			return []string{b.mcpdoc, "serve", b.ourSite(), "--addr", "127.0.0.1:" + port}
		},
		page: "/java/765/play/clientbound/spawn-entity/",
		file: filepath.Join(b.ourSite(), savedFile),
		edit: func(text []byte, mark string) []byte {
			return bytes.Replace(text, []byte("\nSpawnEntity("), []byte("\n## "+mark+"\nSpawnEntity("), 1)
		},
	})
}

// serveHugo has Hugo at its fastest, with no files to write.
func (b *bench) serveHugo() (serveRun, error) {
	return b.serve(serverCase{
		command: func(port string) []string {
			return []string{b.hugo, "server", "--source", b.hugoSite(), "--bind", "127.0.0.1", "--port", port, "--renderToMemory"}
		},
		page: hugoPagePath(0) + "/",
		file: filepath.Join(b.hugoSite(), "content", hugoPagePath(0)+".md"),
		edit: func(text []byte, mark string) []byte { return fmt.Appendf(nil, "%s\n%s\n", text, mark) },
	})
}

func (b *bench) serve(server serverCase) (run serveRun, err error) {
	original, err := os.ReadFile(server.file)
	if err != nil {
		return run, err
	}
	defer func() { err = errors.Join(err, os.WriteFile(server.file, original, 0o644)) }()
	port, err := freePort()
	if err != nil {
		return run, err
	}
	url, args := "http://127.0.0.1:"+port+server.page, server.command(port)

	flushDisk()
	ctx, stop := context.WithTimeout(b.ctx, 5*time.Minute)
	start, exited := time.Now(), make(chan error)
	go func() {
		err := runQuietly(exec.CommandContext(ctx, args[0], args[1:]...))
		stop()
		exited <- err
	}()
	defer func() {
		stop()
		if why := <-exited; err != nil {
			err = errors.Join(err, why)
		}
	}()
	run.start, err = awaitPage(ctx, url, "</html>", start)
	if err != nil {
		return run, err
	}

	// Hugo looks for saves twice a second, so they are spread evenly over that
	// period. Each comes well after the work that the one before it caused.
	const saves, period, rest = 5, 500 * time.Millisecond, 1500 * time.Millisecond
	for i := range saves {
		time.Sleep(rest + period*time.Duration(2*i+1)/(2*saves))
		mark, start := "Saved"+strconv.Itoa(i), time.Now()
		if err := os.WriteFile(server.file, server.edit(original, mark), 0o644); err != nil {
			return run, err
		}
		elapsed, err := awaitPage(ctx, url, mark, start)
		if err != nil {
			return run, err
		}
		run.saves = append(run.saves, elapsed)
	}
	return run, nil
}

// awaitPage returns the milliseconds from start until a page holds some text.
// It asks less often as time passes, so as not to slow a slow server further.
func awaitPage(ctx context.Context, url, text string, start time.Time) (float64, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return 0, err
	}
	request.Header.Set("Sec-Fetch-Mode", "navigate") // as from a browser: Hugo renders such pages first
	for ; ctx.Err() == nil; time.Sleep(time.Millisecond + time.Since(start)/200) {
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue // not listening yet
		}
		page, err := io.ReadAll(response.Body)
		response.Body.Close()
		if err == nil && response.StatusCode == http.StatusOK && bytes.Contains(page, []byte(text)) {
			return time.Since(start).Seconds() * 1000, nil
		}
	}
	return 0, fmt.Errorf("%s never showed %q: %w", url, text, ctx.Err())
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), nil
}
