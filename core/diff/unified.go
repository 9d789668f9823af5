// Package diff compares and merges texts and trees of files.
package diff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	format "github.com/go-git/go-git/v5/plumbing/format/diff"
	"github.com/sergi/go-diff/diffmatchpatch"

	"github.com/skills-manager/skills-manager/core/tree"
)

// None is the name of the missing side of a file that was added or removed.
const None = "/dev/null"

// Unified returns a unified diff, or "" when the contents are equal.
// Binary content gives one line that says so.
func Unified(oldName, newName string, before, after []byte) string {
	if bytes.Equal(before, after) {
		return ""
	}
	if tree.IsBinary(before) || tree.IsBinary(after) {
		return fmt.Sprintf("Binary files %s and %s differ\n", oldName, newName)
	}
	var encoded strings.Builder
	// The encoder's only errors are its writer's, and a Builder has none.
	_ = format.NewUnifiedEncoder(&encoded, format.DefaultContextLines).Encode(patch(compare(before, after)))
	_, hunks, _ := strings.Cut(encoded.String(), "\n@@ ")
	return fmt.Sprintf("--- %s\n+++ %s\n@@ %s", oldName, newName, hunks)
}

// patch presents one file's differences in the shape that go-git's encoder takes.
type patch []diffmatchpatch.Diff

func (p patch) FilePatches() []format.FilePatch { return []format.FilePatch{p} }
func (patch) Message() string                   { return "" }
func (patch) IsBinary() bool                    { return false }
func (patch) Files() (from, to format.File)     { return unnamed{}, unnamed{} }

func (p patch) Chunks() []format.Chunk {
	chunks := make([]format.Chunk, len(p))
	for i, d := range p {
		chunks[i] = chunk{d}
	}
	return chunks
}

type chunk struct{ diff diffmatchpatch.Diff }

func (c chunk) Content() string { return c.diff.Text }

func (c chunk) Type() format.Operation {
	switch c.diff.Type {
	case diffmatchpatch.DiffInsert:
		return format.Add
	case diffmatchpatch.DiffDelete:
		return format.Delete
	default:
		return format.Equal
	}
}

// unnamed stands in for both files, since Unified writes its own header.
type unnamed struct{}

func (unnamed) Hash() plumbing.Hash     { return plumbing.ZeroHash }
func (unnamed) Mode() filemode.FileMode { return filemode.Regular }
func (unnamed) Path() string            { return "file" }
