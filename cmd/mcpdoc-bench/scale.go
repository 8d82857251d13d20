package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"mcpdoc"
	"mcpdoc/site/testenv"
)

// job is one command of the scale table.
type job struct {
	work, input string
	args        []string
	// The streams are files, to keep this process small.
	stdin, stdout string
	folder        string // what it writes, if not standard output
	fresh         bool   // the folder is removed before each run
}

// cost is what a job took, and how much it wrote.
type cost struct{ userMillis, systemMillis, peakMegabytes, outputMegabytes float64 }

func (b *bench) scaleRow() row {
	return row{name: "scale", work: "every command as its input grows tenfold, in a table of its own", table: b.scale}
}

// scale has no peer: a command's time should grow as its input or output does.
func (b *bench) scale(w io.Writer) error {
	jobs, err := b.projectJobs()
	if err != nil {
		return err
	}
	packets, err := b.packetJobs()
	if err != nil {
		return err
	}
	// A child's peak memory starts from its parent's, which hides any that is lower.
	idle, err := b.measureJob(job{args: []string{"--version"}})
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Work\tInput\tUser ms\tSystem ms\tPeak MB\tOutput MB")
	for _, j := range slices.Concat(jobs, packets) {
		log.Printf("  %s: %s", j.work, j.input)
		costs := make([]cost, b.runs)
		for i := range costs {
			costs[i], err = b.measureJob(j)
			if err != nil {
				return err
			}
		}
		slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.userMillis, b.userMillis) })
		c := costs[len(costs)/2]
		peak := figure(c.peakMegabytes)
		if c.peakMegabytes < 1.2*idle.peakMegabytes {
			peak = "at most " + peak
		}
		fmt.Fprintf(table, "%s\t%s\t%.0f\t%.0f\t%s\t%.2f\n", j.work, j.input, c.userMillis, c.systemMillis, peak, c.outputMegabytes)
	}
	return table.Flush()
}

func (b *bench) projectJobs() (jobs []job, err error) {
	modules, err := testenv.Minecraft.Install(b.ctx)
	if err != nil {
		return nil, err
	}
	bundled := filepath.Join(b.dir, "bundled")
	if err := os.CopyFS(bundled, mcpdoc.Bundled); err != nil {
		return nil, err
	}
	byProject := [][]job{jobsOn("bundled", bundled, filepath.Join(modules, "minecraft-data"), "--protocol=java", "4")}
	for i, size := range []projectSize{{100, 40}, {1000, 40}, {100, 400}} {
		dir := filepath.Join(b.dir, fmt.Sprint("generated", i))
		if err := size.write(dir); err != nil {
			return nil, err
		}
		byProject = append(byProject, jobsOn(size.String(), dir, filepath.Join(dir, "data"), "1"))
	}
	for work := range byProject[0] {
		for _, own := range byProject {
			jobs = append(jobs, own[work])
		}
	}
	return jobs, nil
}

func jobsOn(input, project, data string, diffFrom ...string) []job {
	site, imported := project+"-site", project+"-imported"
	build := []string{"build", project, "--out", site}
	return []job{
		{work: "check", input: input, args: []string{"check", project}},
		{work: "fmt", input: input, args: []string{"fmt", project}},
		{work: "diff", input: input, args: slices.Concat([]string{"diff", "--source", project}, diffFrom, []string{"latest"})},
		{work: "import", input: input, args: []string{"import", "minecraft-data", data, "--out", imported}, folder: imported, fresh: true},
		{work: "build", input: input, args: build, folder: site, fresh: true},
		{work: "rebuild", input: input, args: build, folder: site},
	}
}

// packetJobs decodes and encodes packets that are one list to their end.
func (b *bench) packetJobs() (jobs []job, err error) {
	for i, element := range []struct{ name, field, hex string }{
		{"one Bytes", "Bytes", "2a"},
		{"one-byte elements", "Array[UInt8]", "2a"},
		{"structs of 16 bytes", "Array[Entry]", "e807" + "0973746f6e655f617865" + "3fa00000"},
	} {
		source := filepath.Join(b.dir, fmt.Sprint("packet", i, ".nmp"))
		text := "Entry -> Struct:\n  id: VInt\n  name: String\n  weight: Float32\nList(1, 0) -> Client:\n  items: " + element.field
		if err := os.WriteFile(source, []byte(text), 0o644); err != nil {
			return nil, err
		}
		for _, kibibytes := range []int{205, 2048} {
			input := fmt.Sprintf("%d KiB, %s", kibibytes, element.name)
			hex, json := fmt.Sprint(source, kibibytes, ".hex"), fmt.Sprint(source, kibibytes, ".json")
			if err := os.WriteFile(hex, []byte("00"+strings.Repeat(element.hex, kibibytes<<11/len(element.hex))), 0o644); err != nil {
				return nil, err
			}
			jobs = append(jobs,
				job{work: "decode", input: input, args: []string{"decode", "--json", "--source", source}, stdin: hex, stdout: json},
				job{work: "encode", input: input, args: []string{"encode", "--source", source}, stdin: json})
		}
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return strings.Compare(a.work, b.work) })
	return jobs, nil
}

func (b *bench) measureJob(j job) (cost, error) {
	if j.fresh {
		if err := os.RemoveAll(j.folder); err != nil {
			return cost{}, err
		}
	}
	stdin, err := os.Open(cmp.Or(j.stdin, os.DevNull))
	if err != nil {
		return cost{}, err
	}
	defer stdin.Close()
	stdout, err := os.Create(cmp.Or(j.stdout, filepath.Join(b.dir, "stdout")))
	if err != nil {
		return cost{}, err
	}
	defer stdout.Close()
	var messages bytes.Buffer
	cmd := exec.CommandContext(b.ctx, b.mcpdoc, j.args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, &messages
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", cmd, err, &messages)
	}
	size, err := sizeOf(cmp.Or(j.folder, stdout.Name()))
	state := cmd.ProcessState
	return cost{state.UserTime().Seconds() * 1000, state.SystemTime().Seconds() * 1000, peakBytes(state) / 1e6, float64(size) / 1e6}, err
}

func sizeOf(name string) (size int64, err error) {
	err = filepath.Walk(name, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		return err
	})
	return size, err
}
