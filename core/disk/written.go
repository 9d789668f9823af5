package disk

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	packHeader = "skills-manager written 1\n"
	// maxPackedBytes is the size past which a file is not worth merging by lines.
	maxPackedBytes = 1 << 20
	// Packs are merged when there are more than maxPacks, or when the newer ones outweigh the oldest by packSlack.
	maxPacks  = 64
	packSlack = 4 << 20
)

// Written is a folder that keeps, by digest, the text that went into tools: the base for merging an edit made there.
// Each command appends one pack, which costs a single sequential write.
type Written string

// Keep saves the text that some changes place, and returns the new pack, if any.
func (w Written) Keep(changes []Change) (pack string, err error) {
	fresh := freshFiles(changes)
	if len(fresh) == 0 {
		return "", nil
	}
	buffer := tree.BorrowBuffer()
	defer buffer.Return()
	return w.save(w.packs(), func(add func(tree.Digest, []byte)) {
		for _, f := range fresh {
			if data, err := f.BytesIn(buffer[:]); err == nil && len(data) <= maxPackedBytes && !tree.IsBinary(data) {
				add(f.Digest, data)
			}
		}
	})
}

func freshFiles(changes []Change) (fresh []*tree.File) {
	seen := map[tree.Digest]bool{}
	var last *Content
	for i := range changes {
		c := &changes[i]
		if c.After == nil || c.After.Content == last || c.After.Kind == Link || c.Action == Conflict || c.Action == Keep {
			continue
		}
		last = c.After.Content
		for n := range last.Files {
			f := &last.Files[n]
			if old, _ := c.Before.files().Find(f.Path); old.Digest != f.Digest && !seen[f.Digest] && f.Size <= maxPackedBytes {
				seen[f.Digest], fresh = true, append(fresh, f)
			}
		}
	}
	return fresh
}

// packs lists the packs, oldest first.
func (w Written) packs() (paths []string) {
	entries, _ := os.ReadDir(string(w))
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err == nil {
			paths = append(paths, filepath.Join(string(w), entry.Name()))
		}
	}
	return paths
}

func (w Written) save(packs []string, fill func(add func(tree.Digest, []byte))) (string, error) {
	last := 0
	if len(packs) > 0 {
		last, _ = strconv.Atoi(filepath.Base(packs[len(packs)-1]))
	}
	path := filepath.Join(string(w), fmt.Sprintf("%09d", last+1))
	sweepTemporaries(path)
	return path, Save(path, func(file io.Writer) error {
		// A failed write comes back from Flush.
		out := bufio.NewWriterSize(file, 256<<10)
		_, _ = out.WriteString(packHeader)
		fill(func(digest tree.Digest, data []byte) {
			_, _ = out.Write(binary.LittleEndian.AppendUint32(append(out.AvailableBuffer(), digest[:]...), uint32(len(data))))
			_, _ = out.Write(data)
		})
		return out.Flush()
	})
}

// Prune drops, in time, the text that the record no longer lists.
func (w Written) Prune(record *Record) error {
	packs := w.packs()
	switch {
	case len(record.Skills) == 0 && tree.Exists(string(w)):
		return removeAll(string(w))
	case len(packs) < 2:
		return nil
	}
	var newer int64
	for _, path := range packs[1:] {
		info, _ := tree.Lstat(path)
		newer += info.Size
	}
	if oldest, _ := tree.Lstat(packs[0]); len(packs) <= maxPacks && newer <= oldest.Size+packSlack {
		return nil
	}
	live := map[tree.Digest]bool{}
	for _, it := range record.Items() {
		for _, f := range it.Files {
			live[f.Digest] = true
		}
	}
	if _, err := w.save(packs, func(add func(tree.Digest, []byte)) { readPacks(packs, record.Hashing(), live, add) }); err != nil {
		return err
	}
	for _, path := range packs {
		if err := removeFile(path); err != nil {
			return err
		}
	}
	return nil
}

// Find returns the text of those digests that are kept.
func (w Written) Find(hashing tree.Hashing, digests []tree.Digest) map[tree.Digest][]byte {
	wanted, found := map[tree.Digest]bool{}, map[tree.Digest][]byte{}
	for _, digest := range digests {
		wanted[digest] = true
	}
	readPacks(w.packs(), hashing, wanted, func(digest tree.Digest, data []byte) { found[digest] = data })
	return found
}

// readPacks visits each wanted text once, and takes it off the list. A damaged pack yields what comes before the damage.
// Text without its digest is passed over: its source changed before it was kept.
func readPacks(packs []string, hashing tree.Hashing, wanted map[tree.Digest]bool, visit func(tree.Digest, []byte)) {
	for _, path := range slices.Backward(packs) {
		if file, err := os.Open(path); err == nil {
			readPack(bufio.NewReaderSize(file, 256<<10), hashing, wanted, visit)
			_ = file.Close()
		}
	}
}

func readPack(in *bufio.Reader, hashing tree.Hashing, wanted map[tree.Digest]bool, visit func(tree.Digest, []byte)) {
	if header, _ := in.ReadSlice('\n'); string(header) != packHeader {
		return
	}
	var head [len(tree.Digest{}) + 4]byte
	for len(wanted) > 0 {
		_, err := io.ReadFull(in, head[:])
		digest, size := tree.Digest(head[:]), binary.LittleEndian.Uint32(head[len(head)-4:])
		if err != nil || size > maxPackedBytes {
			return
		}
		if !wanted[digest] {
			_, _ = in.Discard(int(size)) // A short pack fails at the next head.
			continue
		}
		data := make([]byte, size)
		if _, err := io.ReadFull(in, data); err == nil && hashing.Bytes(data) == digest {
			delete(wanted, digest)
			visit(digest, data)
		}
	}
}
