package lsp

import (
	"mcpdoc/model"
	"mcpdoc/model/resolve"
	"mcpdoc/model/source"
)

// Host knows what a project is, which this package does not.
type Host interface {
	// ProjectOf returns the project that a file is part of, or nil. The file need not exist.
	ProjectOf(file string) Project
	// RealPath returns the one name that all paths to a file have in common.
	RealPath(file string) string
}

// Project is a folder with definitions, or a lone definition.
type Project interface {
	// ID is the same for all values that stand for one project.
	ID() string
	// Path turns a file's name in the project into its path.
	Path(name string) string
	// Load reads the project, with unsaved texts, by their real paths, in the place
	// of their files. It tells enter of each folder before it reads it. The earlier
	// snapshot, which may be nil, is returned if nothing has changed.
	Load(unsaved map[string]string, earlier Snapshot, enter func(dir string)) Snapshot
}

// Snapshot is a project as it was read at one moment.
type Snapshot interface {
	// Definitions returns each protocol, as the same pointer while it is unchanged.
	Definitions() []*resolve.Input
	// Texts returns all text files: definitions, settings and pages.
	Texts() []*source.File
	// Mistakes returns those that loading has found.
	Mistakes() []source.Diagnostic
	// Check returns all mistakes, which takes longer.
	Check() []source.Diagnostic
	// Markdown returns a reader whose names lead into the given protocols.
	Markdown(protocols []*model.Protocol) Markdown
}

// Markdown finds the names of packets, types and registries in what authors write.
type Markdown interface {
	// Description reads a description or a note in a definition. The packet is the
	// one that it belongs to, or nil.
	Description(p *model.Protocol, packet *model.PacketHistory, file *source.File, text string) []Link
	// Page reads a file, and finds nothing unless it is a page.
	Page(file *source.File) []Link
}

// Link is a name in Markdown, and the one packet, type or registry that it leads to.
type Link struct {
	Span     source.Span
	Protocol *model.Protocol
	Packet   *model.PacketHistory
	Type     *model.TypeHistory
	Registry *model.Registry
}
