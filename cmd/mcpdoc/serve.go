package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"mcpdoc/model/source"
	"mcpdoc/site/serve"
)

const loopback = "127.0.0.1"

func serveCommand() *cobra.Command {
	var addr string
	cmd := &cobra.Command{
		Use:   "serve [PATH]",
		Short: "Show the site, and reload it as you edit",
		Long: `Serve shows a project's site on this machine, and writes no files. Each save
reloads the open pages. Mistakes appear over the last good site until they are
fixed.`,
		Example: `  mcpdoc serve
  mcpdoc serve packets.nmp --addr 127.0.0.1:8080`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completePath,
		RunE: func(cmd *cobra.Command, args []string) error {
			host, port, err := splitAddr(addr)
			if err != nil {
				return err
			}
			project, err := openProject(cmd, args...)
			if err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			listener, err := listen(ctx, host, port)
			if err != nil {
				return err
			}
			announce(cmd, listener.Addr().(*net.TCPAddr))
			whileEditing.set()

			handler := serve.New(project, serve.Options{Host: host, Report: func(problems []source.Diagnostic) {
				printProblems(cmd.ErrOrStderr(), project, problems)
			}})
			defer handler.Close()
			server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
			context.AfterFunc(ctx, func() { _ = server.Close() })
			if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				return err
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&addr, "addr", loopback+":1313", "the `HOST:PORT` to listen on; port 0 picks a free one")
	return cmd
}

// splitAddr takes a port alone to be on this machine only, not on every network.
func splitAddr(addr string) (host string, port int, err error) {
	withColon := addr
	if !strings.Contains(addr, ":") {
		withColon = ":" + addr
	}
	host, digits, err := net.SplitHostPort(withColon)
	number, badPort := strconv.ParseUint(digits, 10, 16)
	if err != nil || badPort != nil {
		return "", 0, usagef("--addr must be a host and a port, such as %s:8080, not %q", loopback, addr)
	}
	return cmp.Or(host, loopback), int(number), nil
}

func listen(ctx context.Context, host string, port int) (net.Listener, error) {
	const addrInUseOnWindows = syscall.Errno(10048)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", net.JoinHostPort(host, strconv.Itoa(port)))
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, addrInUseOnWindows) {
		return nil, fmt.Errorf("port %d is in use, perhaps by another mcpdoc serve; stop that, or pick a free port with --addr %s",
			port, net.JoinHostPort(host, "0"))
	}
	return listener, err
}

func announce(cmd *cobra.Command, addr *net.TCPAddr) {
	shown := addr.String()
	if addr.IP.IsUnspecified() {
		shown = net.JoinHostPort(loopback, strconv.Itoa(addr.Port))
	}
	if !addr.IP.IsLoopback() {
		fmt.Fprintln(cmd.ErrOrStderr(), "mcpdoc: other machines can read the site at this address")
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Serving at http://%s/ (Ctrl-C stops)\n", shown)
}
