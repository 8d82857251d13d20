package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/diff"
	"mcpdoc/model/prose"
)

// legendOf returns the legend that a name such as "metadata/zombie" starts with, or nil.
func legendOf(p *model.Protocol, path string) *model.Legend {
	name, _, _ := strings.Cut(path, "/")
	return p.Legends.Find(name)
}

// findSubject reads a name such as "metadata/zombie", whose legend exists.
func findSubject(p *model.Protocol, path string, v *model.Version) (*model.Subject, error) {
	legend := legendOf(p, path)
	_, name, _ := strings.Cut(path, "/")
	if name == "" && len(legend.Subjects) > 0 {
		return nil, fmt.Errorf("say what it is about, as in %s", legend.Subjects[0].Path())
	}
	return legend.FindSubject(name, v)
}

// lookUpLegend prints the rows of a subject or, given only the legend, its subjects.
func lookUpLegend(cmd *cobra.Command, p *model.Protocol, v *model.Version, path string, queries []string) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	if !strings.Contains(strings.TrimSuffix(path, "/"), "/") && len(queries) == 0 {
		for _, name := range subjectPaths(legendOf(p, path), v) {
			fmt.Fprintln(out, name)
		}
		return out.Flush()
	}
	subject, err := findSubject(p, path, v)
	if err != nil {
		return err
	}
	class := subject.In[v.Index]
	if class == nil {
		return fmt.Errorf("%s is not in version %s", subject.Path(), v.Key())
	}
	if len(queries) == 0 {
		printClass(out, class)
	}
	var failed error
	for _, query := range queries {
		number, err := findID(class.Table(), query)
		if err != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "mcpdoc: %s: %v\n", subject.Path(), err)
			failed = errReported
			continue
		}
		row := class.Row(number)
		printRow(out, row)
		printValues(out, row)
	}
	return cmp.Or(out.Flush(), failed)
}

func subjectPaths(legend *model.Legend, v *model.Version) (paths []string) {
	for _, subject := range legend.Subjects {
		if subject.In[v.Index] != nil {
			paths = append(paths, subject.Path())
		}
	}
	return paths
}

// printClass prints the rows. A class with none has only its description to give.
func printClass(out io.Writer, class *model.Class) {
	if len(class.Rows) == 0 {
		fmt.Fprintln(out, prose.OneLine(class.Doc.Value))
	}
	for _, row := range class.Rows {
		printRow(out, row)
	}
}

func printRow(out io.Writer, row *model.Row) {
	cells := []string{fmt.Sprint(row.Number), row.Name, row.Type}
	fmt.Fprintln(out, strings.Join(slices.DeleteFunc(cells, func(cell string) bool { return cell == "" }), "\t"))
}

func printValues(out io.Writer, row *model.Row) {
	for _, value := range row.Values {
		fmt.Fprintf(out, "\t%s\t%s\n", row.Spell(value), value.Name)
	}
}

// meansLegend reports whether diff is to read a name as a legend or its subject.
// A packet or a type of that name wins, so "metadata/" says the legend for sure.
func meansLegend(p *model.Protocol, name string) bool {
	switch {
	case legendOf(p, name) == nil:
		return false
	case strings.HasSuffix(name, "/"):
		return true
	}
	return len(p.FindPackets(name, nil)) == 0 && (strings.Contains(name, "/") || p.FindType(name) == nil)
}

// compareLegend compares one subject or, given only a legend's name, all its classes.
func compareLegend(p *model.Protocol, from, to *model.Version, path string) (*diff.Report, error) {
	if !strings.Contains(strings.TrimSuffix(path, "/"), "/") {
		return &diff.Report{Protocol: p, From: from, To: to, Legends: diff.Legend(legendOf(p, path), from, to)}, nil
	}
	subject, err := findSubject(p, path, to)
	if err != nil {
		subject, err = findSubject(p, path, from)
	}
	if err != nil {
		return nil, err
	}
	if subject.In[from.Index] == nil && subject.In[to.Index] == nil {
		return nil, fmt.Errorf("%s is in neither %s nor %s", subject.Path(), from.Key(), to.Key())
	}
	return diff.Subject(subject, from, to).Report(p, from, to), nil
}
