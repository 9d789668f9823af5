// Package disk is the only writer to tools and libraries. It keeps the record
// of what was written, makes every change atomically, and can undo it.
package disk

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/tree"
)

// Kind is the shape of something on disk.
type Kind string

// The kinds. Section and Entry are parts of a file that the user also edits.
const (
	Absent  Kind = ""
	Folder  Kind = "folder"
	File    Kind = "file"
	Link    Kind = "link"
	Section Kind = "section"
	Entry   Kind = "entry"
	Special Kind = "special"
)

// IsPart reports whether the kind lives inside a shared file.
func (k Kind) IsPart() bool { return k == Section || k == Entry }

// Key is a place: a path and, in a shared file, the part of it.
type Key struct {
	Path string `json:"path"`
	Part string `json:"part,omitempty"`
}

// Content is the files of an item. Anything but a folder is one file with an empty path.
// Items with the same content share it.
type Content struct {
	Files tree.Tree
	Sum   tree.Digest
}

// NewContent wraps a loaded tree.
func NewContent(files tree.Tree) *Content { return &Content{Files: files, Sum: files.Sum()} }

// Single is the content of a file or of a part of one.
func Single(data []byte, hashing tree.Hashing) *Content {
	return NewContent(tree.Tree{{Mode: 0o644, Size: int64(len(data)), Data: data, Digest: hashing.Bytes(data)}})
}

// LinkTo is the content of a link.
func LinkTo(target string) *Content { return NewContent(tree.Tree{linkFile("", target)}) }

// linkFile stands for a link, with a digest that no regular text file has.
func linkFile(path, target string) tree.File {
	return tree.File{Path: path, Mode: 0o644, Data: []byte(target), Digest: tree.Exact.Bytes([]byte("\x00link\x00" + target))}
}

// Item is something that we wrote, or want to write.
type Item struct {
	Key
	Kind Kind
	// Skill is empty for an item that serves all skills of a tool.
	Skill string
	// Library is where the skill came from: a folder, or "bundled".
	Library string
	Tools   []string
	// Pinned is true when a path setting chose the place.
	Pinned bool
	*Content
}

func (it *Item) files() tree.Tree {
	if it == nil {
		return nil
	}
	return it.Files
}

func (it *Item) kind() Kind {
	if it == nil {
		return Absent
	}
	return it.Kind
}

// wellFormed reports whether an item that was read back has the files that its kind needs.
func (it *Item) wellFormed() bool {
	return it.Kind == Folder || it.Kind == Special || len(it.Files) == 1 && it.Files[0].Path == ""
}

// SameLabels reports whether two items belong to the same tools and library.
func (it *Item) SameLabels(other *Item) bool {
	return it.Library == other.Library && it.Pinned == other.Pinned && slices.Equal(it.Tools, other.Tools)
}
