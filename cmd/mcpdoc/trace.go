package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/codec"
	"mcpdoc/model/codec/deflate"
	"mcpdoc/model/connection/capture"
	"mcpdoc/model/connection/follow"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
	"mcpdoc/site"
)

type traceFlags struct {
	source, toServer, toClient string
	secrets, only              []string
	asJSON, explain            bool
}

func traceCommand() *cobra.Command {
	var t traceFlags
	cmd := &cobra.Command{
		Use:   "trace [CAPTURE]",
		Short: "Read whole connections from a capture",
		Long: `Trace lists the packets of each Java Edition connection in a pcap or pcapng file,
or on standard input if CAPTURE is "-". It takes the version from the handshake,
and follows states, compression and encryption, so the capture must start before
the client connects.

Instead of a capture, it reads the two directions of one connection, each as a
file of bytes or of hex.`,
		Example: `  mcpdoc trace login.pcapng
  mcpdoc trace --json --only ChunkData,JoinGame --secret 000102030405060708090a0b0c0d0e0f play.pcap
  mcpdoc trace --to-server client.bin --to-client server.bin`,
		Args: cobra.MaximumNArgs(1),
		RunE: t.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&t.source, "source", "", "the project or .nmp file at `PATH` (default: the project that this folder is in, or else the bundled one)")
	flags.StringVar(&t.toServer, "to-server", "", "the `FILE` with all that the client sent")
	flags.StringVar(&t.toClient, "to-client", "", "the `FILE` with all that the server sent")
	flags.StringArrayVar(&t.secrets, "secret", nil, "decrypt with this shared secret, as `HEX`; give one for each encrypted connection")
	flags.StringSliceVar(&t.only, "only", nil, "read only these packets: `PACKET,...`")
	flags.BoolVar(&t.asJSON, "json", false, "print one line of JSON for each packet")
	flags.BoolVar(&t.explain, "explain", false, "add what the values mean to the JSON; without --json, open every packet")
	return cmd
}

func (t *traceFlags) run(cmd *cobra.Command, args []string) error {
	fromCapture := len(args) == 1 && t.toServer == "" && t.toClient == ""
	fromFiles := len(args) == 0 && t.toServer != "" && t.toClient != ""
	if !fromCapture && !fromFiles {
		return usagef("give a capture, or else both --to-server and --to-client")
	}
	options := follow.Options{Compressor: deflate.Standard{}, Meaning: t.explain || !t.asJSON}
	for _, text := range t.secrets {
		secret, err := follow.ParseSecret(text)
		if err != nil {
			return usagef("--secret: %v", err)
		}
		options.Secrets = append(options.Secrets, secret)
	}
	project, err := openProject(cmd, t.source)
	if err != nil {
		return err
	}
	var protocol *model.Protocol
	var fill func(*model.Version)
	if project.IsBundled() && len(t.only) == 0 { // a name may be that of a packet in any version
		protocol, fill = bundledJava()
	} else {
		protocol, err = protocolToFollow(cmd, project)
	}
	if err != nil {
		return err
	}
	only, err := packetsNamed(protocol, t.only)
	if err != nil {
		return err
	}

	c, channels := codec.New(deflate.Standard{}), project.Channels()
	printer := startTracePrinter(cmd, only, func() *traceWriter {
		message := c.NewMessage()
		message.UseChannels(channels)
		return &traceWriter{asJSON: t.asJSON, explain: t.explain, message: message, dumper: dumper{margin: 12}}
	})
	options.Prepare = func(v *model.Version) {
		if fill != nil && len(v.Packets) == 0 {
			printer.wait()
			defer whileLoading.set()()
			fill(v)
		}
	}
	in := traceInput{stdin: cmd.InOrStdin(), beforeRead: printer.flush}
	follower := follow.New(protocol, c, options, printer)
	if fromCapture {
		err = in.followCapture(follower, args[0])
	} else {
		err = in.followFiles(follower, t.toServer, t.toClient)
	}
	totals, writeErr := printer.finish()
	if !t.asJSON && follower.Found() > 0 {
		totals.write(cmd.OutOrStdout(), follower.Found())
	}
	if totals.failed+totals.faults > 0 {
		return cmp.Or(writeErr, err, errReported)
	}
	return cmp.Or(writeErr, err)
}

const usualProtocol = "java"

// protocolToFollow returns the project's protocol that has connections, or else the bundled Java Edition.
func protocolToFollow(cmd *cobra.Command, own *site.Project) (*model.Protocol, error) {
	defer whileLoading.set()()
	for _, project := range []*site.Project{own, site.Bundled()} {
		var wanted []string
		if slices.Contains(project.ProtocolNames(), usualProtocol) {
			wanted = []string{usualProtocol}
		}
		protocols, problems := project.Protocols(wanted...)
		if err := report(cmd, project, problems); err != nil {
			return nil, err
		}
		if i := slices.IndexFunc(protocols, follow.CanFollow); i >= 0 {
			return protocols[i], nil
		}
	}
	return nil, errors.New("no protocol says how its connections begin")
}

// bundledJava has the packets of its latest version, and fill adds those of another. A trace
// nearly always meets one, and all would take several times as long. A project's own
// definitions are resolved whole, so that any mistake shows at once.
func bundledJava() (p *model.Protocol, fill func(*model.Version)) {
	defer whileLoading.set()()
	inputs, _ := site.Bundled().Definitions(usualProtocol) // they have no mistakes
	p, fill, _ = resolve.PacketsOnDemand(inputs[0], "latest")
	return p, fill
}

// packetsNamed returns the packets that some names select, or nil for no names.
func packetsNamed(p *model.Protocol, names []string) (map[*model.PacketHistory]bool, error) {
	if len(names) == 0 {
		return nil, nil
	}
	chosen := map[*model.PacketHistory]bool{}
	for _, name := range names {
		found := p.FindPackets(strings.TrimSpace(name), nil)
		if len(found) == 0 {
			all := make([]string, len(p.Packets))
			for i, h := range p.Packets {
				all[i] = h.Name
			}
			return nil, usagef("%s has no packet %q; %s", p.Name, name, cmp.Or(source.DidYouMean(name, all), "--only takes names such as "+all[0]))
		}
		for _, h := range found {
			chosen[h] = true
		}
	}
	return chosen, nil
}

// traceInput opens the files of a trace.
type traceInput struct {
	stdin io.Reader
	// beforeRead lets what is known so far be printed, as more may be slow to come.
	beforeRead func() error
}

type hookedReader struct {
	io.ReadCloser
	before func() error
}

func (r hookedReader) Read(into []byte) (int, error) {
	if err := r.before(); err != nil {
		return 0, err
	}
	return r.ReadCloser.Read(into)
}

func (in traceInput) open(name string) (io.ReadCloser, error) {
	if name == "-" {
		return hookedReader{io.NopCloser(in.stdin), in.beforeRead}, nil
	}
	file, err := os.Open(name)
	return hookedReader{file, in.beforeRead}, err
}

func (in traceInput) followCapture(f *follow.Follower, name string) error {
	file, err := in.open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	err = capture.Follow(file, f)
	switch {
	case errors.Is(err, capture.ErrNotCapture):
		return fmt.Errorf("%s: %w; for the bytes of a connection, use --to-server and --to-client", name, err)
	case err != nil:
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

func (in traceInput) followFiles(f *follow.Follower, toServer, toClient string) error {
	var directions [2]io.Reader
	for i, name := range []string{toServer, toClient} {
		file, err := in.open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		directions[i], err = follow.BytesOrHex(file)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return f.Merge(directions[0], directions[1])
}
