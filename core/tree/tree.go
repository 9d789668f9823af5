// Package tree models a folder's content: its files, their digests, and the
// limits on them. It reads the disk and never writes it.
package tree

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
)

// Digest is a SHA-256 sum.
type Digest [sha256.Size]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText spells the digest in hexadecimal.
func (d Digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (d *Digest) UnmarshalText(spelt []byte) error {
	if len(spelt) != 2*len(d) {
		return fmt.Errorf("%q is not a SHA-256 digest", spelt)
	}
	_, err := hex.Decode(d[:], spelt)
	return err
}

// File is one regular file. Its bytes are in Data, or else on disk at Source.
type File struct {
	// Path is relative to the folder, with slashes.
	Path   string      `json:"path"`
	Mode   fs.FileMode `json:"mode"`
	Digest Digest      `json:"sha256"`
	Size   int64       `json:"-"`
	Data   []byte      `json:"-"`
	Source string      `json:"-"`
}

// NewFile returns an ordinary file with the given bytes.
func NewFile(path string, data []byte) File {
	return File{Path: path, Mode: 0o644, Size: int64(len(data)), Data: data, Digest: sha256.Sum256(data)}
}

// WithData returns the file with other bytes and the same mode.
func (f File) WithData(data []byte) File {
	changed := NewFile(f.Path, data)
	changed.Mode = f.Mode
	return changed
}

// Executable reports the one mode bit that git and every copy keep.
func (f File) Executable() bool { return f.Mode&0o100 != 0 }

// Same reports whether two files have the same bytes and execute bit.
func (f File) Same(other File) bool {
	return f.Digest == other.Digest && (f.Executable() == other.Executable() || runtime.GOOS == "windows")
}

// InMemory reports whether Data holds the file's bytes.
func (f File) InMemory() bool { return f.Data != nil || f.Source == "" }

// Open streams the file.
func (f File) Open() (io.ReadCloser, error) {
	if f.InMemory() {
		return io.NopCloser(bytes.NewReader(f.Data)), nil
	}
	return os.Open(f.Source)
}

// Bytes returns the whole file.
func (f File) Bytes() ([]byte, error) { return f.BytesIn(nil) }

// BytesIn is Bytes that may overwrite a buffer, so that reading many files leaves no garbage.
func (f File) BytesIn(buffer []byte) ([]byte, error) {
	if f.InMemory() {
		return f.Data, nil
	}
	return readFile(f.Source, f.Size, buffer)
}

// Tree is the files of a folder, sorted by path.
type Tree []File

func byPath(a, b File) int { return strings.Compare(a.Path, b.Path) }

// Of returns files as a tree.
func Of(files ...File) Tree { return slices.SortedFunc(slices.Values(files), byPath) }

// Find returns the file at a path.
func (t Tree) Find(path string) (File, bool) {
	if i, ok := slices.BinarySearchFunc(t, File{Path: path}, byPath); ok {
		return t[i], true
	}
	return File{}, false
}

// HasFolder reports whether any file lies below a path.
func (t Tree) HasFolder(path string) bool {
	i, _ := slices.BinarySearchFunc(t, File{Path: path + "/"}, byPath)
	return i < len(t) && strings.HasPrefix(t[i].Path, path+"/")
}

// With returns a copy of the tree in which a file is added or replaced.
func (t Tree) With(f File) Tree { return Of(append(t.Without(f.Path), f)...) }

// Without returns a copy of the tree that lacks some paths.
func (t Tree) Without(paths ...string) Tree {
	return slices.DeleteFunc(slices.Clone(t), func(f File) bool { return slices.Contains(paths, f.Path) })
}

// Same reports whether two loaded trees hold the same files.
func (t Tree) Same(other Tree) bool {
	return slices.EqualFunc(t, other, func(a, b File) bool { return a.Path == b.Path && a.Same(b) })
}

// Sum identifies a loaded tree by its paths, bytes and execute bits.
func (t Tree) Sum() Digest {
	listing := make([]byte, 0, 512)
	for _, f := range t {
		mode := byte('-')
		if f.Executable() {
			mode = 'x'
		}
		listing = append(append(append(listing, f.Path...), 0, mode), f.Digest[:]...)
	}
	return sha256.Sum256(listing)
}

// Size is the bytes of all files together.
func (t Tree) Size() (size int64) {
	for _, f := range t {
		size += f.Size
	}
	return size
}
