package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"mcpdoc/model"
	"mcpdoc/site"
	"mcpdoc/site/testenv"
)

//go:embed codec.cjs
var peerScript []byte

// captures is the recordings of minecraft-packets, and the two codecs' means
// to read them.
type captures struct {
	ctx          context.Context
	dir, modules string
	java         *model.Protocol
	sets         []captureSet
}

// captureSet is the clientbound play packets of one release. Sets are timed
// apart, as a connection speaks only one version.
type captureSet struct {
	Release string
	Packets [][]byte
}

func (b *bench) prepareCaptures() (*captures, error) {
	modules, err := testenv.Minecraft.Install(b.ctx)
	if err != nil {
		return nil, err
	}
	protocols, problems := site.Bundled().Protocols("java")
	if len(problems) > 0 {
		return nil, fmt.Errorf("the bundled definitions have mistakes: %s", problems[0])
	}
	c := &captures{ctx: b.ctx, dir: b.dir, modules: modules, java: protocols[0]}
	if err := os.WriteFile(filepath.Join(c.dir, "codec.cjs"), peerScript, 0o644); err != nil {
		return nil, err
	}
	if err := c.read(filepath.Join(modules, "minecraft-packets", "minecraft-packets", "data", "pc")); err != nil {
		return nil, err
	}
	return c, c.dropWhatThePeerFails()
}

func (c *captures) read(root string) error {
	releases, err := os.ReadDir(root)
	if err != nil {
		return err
	}
	for _, release := range releases {
		files, err := filepath.Glob(filepath.Join(root, release.Name(), "from-server", "*", "*.raw"))
		if err != nil {
			return err
		}
		set := captureSet{Release: release.Name(), Packets: make([][]byte, len(files))}
		for i, file := range files {
			if set.Packets[i], err = os.ReadFile(file); err != nil {
				return err
			}
		}
		if len(files) > 0 {
			c.sets = append(c.sets, set)
		}
	}
	return nil
}

func (c *captures) dropWhatThePeerFails() error {
	var usable [][]bool
	if err := c.askNode(&usable, "screen", c.sets); err != nil {
		return err
	}
	var found, kept int
	for i, set := range c.sets {
		c.sets[i].Packets = nil
		for j, packet := range set.Packets {
			if usable[i][j] {
				c.sets[i].Packets = append(c.sets[i].Packets, packet)
			}
		}
		found, kept = found+len(set.Packets), kept+len(c.sets[i].Packets)
	}
	log.Printf("using the %d of %d captures that %s can round-trip", kept, found, codecPeer)
	return nil
}

// below returns the captures that are shorter than size.
func (c *captures) below(size int) []captureSet {
	sets := slices.Clone(c.sets)
	for i, set := range sets {
		sets[i].Packets = slices.DeleteFunc(slices.Clone(set.Packets), func(packet []byte) bool { return len(packet) >= size })
	}
	return sets
}

func (c *captures) node(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(c.ctx, "node", append([]string{filepath.Join(c.dir, "codec.cjs")}, args...)...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "NODE_PATH="+c.modules), os.Stderr
	return cmd
}

// askNode runs a mode of the script on captures, and reads the JSON that it prints.
func (c *captures) askNode(answer any, mode string, sets []captureSet, args ...string) error {
	question, err := json.Marshal(sets)
	if err != nil {
		return err
	}
	file := filepath.Join(c.dir, "captures.json")
	if err := os.WriteFile(file, question, 0o644); err != nil {
		return err
	}
	output, err := c.node(append([]string{mode, file}, args...)...).Output()
	if err != nil {
		return fmt.Errorf("running the Node script: %w", err)
	}
	return json.Unmarshal(output, answer)
}
