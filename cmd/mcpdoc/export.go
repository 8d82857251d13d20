package main

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"

	"github.com/spf13/cobra"

	"mcpdoc/model"
	"mcpdoc/model/author/save"
	"mcpdoc/model/export/protocoljson"
	"mcpdoc/model/export/tables"
	"mcpdoc/model/export/vectors"
	"mcpdoc/render/samples/javasample"
	"mcpdoc/render/urls"
)

// exported is what one kind of export makes of a version.
type exported struct {
	// set names the files that replace those of an earlier export. Other sets in
	// the same folder are left alone.
	set   string
	files map[string][]byte
	gaps  []string // what they lack
}

type exporter func(p *model.Protocol, v *model.Version) (exported, error)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export json|vectors|java --out DIR",
		Short: "Write a version as protocol.json, test vectors or Java sources",
		Long: `Export writes one version of a protocol into a folder, for other programs.

It may share the folder with your files. It replaces or removes only what an
earlier export wrote there, and only while that is unchanged.`,
		Example: `  mcpdoc export json --protocol java --version 1.21.4 --out data
  mcpdoc export vectors --out src/test/resources
  mcpdoc export java --api netty --package mymod.packets --out src/main/java`,
		Args: cobra.ArbitraryArgs,
		// Cobra would print the help and succeed.
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return usagef("cannot export %q; choose json, vectors or java", args[0])
			}
			return usagef("say what to export: json, vectors or java")
		},
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
	}
	cmd.AddCommand(
		exportKind("json", "Write protocol.json, its schema and the registries' tables", exportJSON),
		exportKind("vectors", "Write test vectors that reach every field and branch", exportVectors),
		exportJavaCommand(),
	)
	return cmd
}

func exportKind(name, short string, export exporter) *cobra.Command {
	var s selection
	var out string
	cmd := &cobra.Command{
		Use:               name + " --out DIR",
		Short:             short,
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if out == "" {
				return usagef("name the folder to write to, with --out")
			}
			return s.export(cmd, export, out)
		},
	}
	s.addFlags(cmd)
	s.addVersionFlag(cmd)
	cmd.Flags().StringVar(&out, "out", "", "the folder `DIR` to write to")
	_ = cmd.MarkFlagDirname("out")
	return cmd
}

func (s *selection) export(cmd *cobra.Command, export exporter, out string) error {
	all, err := s.candidates(cmd)
	if err != nil {
		return err
	}
	p, _, err := all.onlyFitting(func(p *model.Protocol) error {
		_, _, err := s.versionOf(p)
		return err
	})
	if err != nil {
		return err
	}
	p, v, _ := s.versionOf(p)
	result, err := export(p, v)
	if err != nil {
		return err
	}
	if err := save.Generated(cmd.Context(), out, ".mcpdoc-export-"+result.set, result.files); err != nil {
		return err
	}
	for _, gap := range result.gaps {
		fmt.Fprintf(cmd.ErrOrStderr(), "mcpdoc: %s\n", gap)
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Exported %s %s into %s: %s\n", p.Name, v.Key(), out, model.Plural(len(result.files), "file"))
	return nil
}

func exportJSON(p *model.Protocol, v *model.Version) (exported, error) {
	schema := path.Base(urls.ProtocolSchema)
	var text bytes.Buffer
	err := (&protocoljson.Writer{OwnTables: true}).Write(&text, p, v, schema)
	files := map[string][]byte{"protocol.json": text.Bytes(), schema: protocoljson.Schema}
	for _, r := range p.Registries.All() {
		if listing := r.In[v.Index]; listing != nil && listing.SentBy == nil && listing.Table != nil {
			files[tables.File(r)] = tables.Append(nil, listing.Table())
		}
	}
	return exported{set: "json", files: files}, err
}

func exportVectors(p *model.Protocol, v *model.Version) (exported, error) {
	var text bytes.Buffer
	gaps, err := vectors.Write(&text, p, v)
	return exported{set: "vectors", files: map[string][]byte{"vectors.jsonl": text.Bytes()}, gaps: gaps}, err
}

func exportJavaCommand() *cobra.Command {
	var apiName, packageName string
	cmd := exportKind("java", "Write a Java record for each packet, as a package that compiles", func(p *model.Protocol, v *model.Version) (exported, error) {
		return exportJava(v, cmp.Or(packageName, javasample.PackageName(p)), apiName)
	})
	cmd.Flags().StringVar(&apiName, "api", javasample.Streams.Name, "the `API` to write to: streams, or netty for ByteBuf")
	cmd.Flags().StringVar(&packageName, "package", "", "the Java package's `NAME` (default: protocol.PROTOCOL)")
	_ = cmd.RegisterFlagCompletionFunc("api", cobra.FixedCompletions([]string{javasample.Streams.Name, javasample.Netty.Name}, cobra.ShellCompDirectiveNoFileComp))
	return cmd
}

func exportJava(v *model.Version, packageName, apiName string) (exported, error) {
	api := slices.IndexFunc(javasample.APIs, func(api *javasample.API) bool { return api.Name == model.Fold(apiName) })
	if api < 0 {
		return exported{}, usagef("unknown API %q; choose streams or netty", apiName)
	}
	if !javasample.IsPackageName(packageName) {
		return exported{}, usagef("%q cannot be the name of a Java package; write one such as mymod.packets", packageName)
	}
	sources, leftOut := javasample.Package(v, packageName, javasample.APIs[api])
	result := exported{set: "java-" + packageName, files: map[string][]byte{}}
	for name, code := range sources {
		result.files[name] = []byte(code)
	}
	for _, reason := range leftOut {
		result.gaps = append(result.gaps, reason.Error())
	}
	return result, nil
}
