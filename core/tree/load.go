package tree

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"io"
	"slices"
)

// StreamAbove is the size from which a file is never held in memory.
const StreamAbove = 1 << 20

// Hashing says how bytes become a digest.
type Hashing bool

const (
	// Exact hashes the bytes as they are.
	Exact Hashing = false
	// AnyEOL hashes text as if its line endings were LF, because git may convert them in a checkout.
	AnyEOL Hashing = true
)

// sniffBytes is how far git looks for a NUL to call a file binary.
const sniffBytes = 8000

// IsBinary reports whether git would treat the bytes as binary.
func IsBinary(data []byte) bool { return bytes.IndexByte(data[:min(len(data), sniffBytes)], 0) >= 0 }

// Bytes returns the digest of data.
func (h Hashing) Bytes(data []byte) Digest {
	if h == AnyEOL && !IsBinary(data) && bytes.IndexByte(data, '\r') >= 0 {
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
	}
	return sha256.Sum256(data)
}

// Stream returns the digest of everything that r yields.
func (h Hashing) Stream(r io.Reader) (Digest, error) {
	in := bufio.NewReaderSize(r, 128<<10)
	head, _ := in.Peek(sniffBytes)
	fold := h == AnyEOL && !IsBinary(head)
	sum := sha256.New()
	for {
		chunk, err := in.Peek(in.Size())
		if err == nil && chunk[len(chunk)-1] == '\r' {
			chunk = chunk[:len(chunk)-1]
		}
		if fold {
			sum.Write(bytes.ReplaceAll(chunk, []byte("\r\n"), []byte("\n")))
		} else {
			sum.Write(chunk)
		}
		if err == io.EOF {
			return Digest(sum.Sum(nil)), nil
		}
		if err != nil {
			return Digest{}, err
		}
		_, _ = in.Discard(len(chunk)) // They were just peeked.
	}
}

// Load returns the file with its digest, and with its bytes unless it is large.
func (f File) Load(h Hashing) (File, error) { return f.LoadIn(h, nil) }

// LoadIn is Load that may overwrite a buffer.
func (f File) LoadIn(h Hashing, buffer []byte) (File, error) {
	if !f.InMemory() && f.Size > StreamAbove {
		in, err := f.Open()
		if err != nil {
			return f, err
		}
		defer in.Close()
		f.Digest, err = h.Stream(in)
		return f, err
	}
	data, err := f.BytesIn(buffer)
	f.Data, f.Size, f.Digest = data, int64(len(data)), h.Bytes(data)
	return f, err
}

// keepPerTree bounds the memory that one loaded tree holds.
const keepPerTree = 8 << 20

// Load returns a copy of the tree with every digest filled in.
func (t Tree) Load(h Hashing) (Tree, error) {
	loaded := make(Tree, len(t))
	kept := int64(0)
	for i, f := range t {
		var err error
		if loaded[i], err = f.Load(h); err != nil {
			return nil, err
		}
		if kept += int64(len(loaded[i].Data)); kept > keepPerTree && f.Source != "" {
			loaded[i].Data = nil
		}
	}
	return loaded, nil
}

// Released returns a copy of the tree without the bytes that can be read again.
func (t Tree) Released() Tree {
	released := slices.Clone(t)
	for i := range released {
		if released[i].Source != "" {
			released[i].Data = nil
		}
	}
	return released
}
