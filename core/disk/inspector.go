package disk

import (
	"cmp"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/skills-manager/skills-manager/core/tree"
)

// Proof says that files with a certain stamp were seen to hold a certain content.
// The stamp covers inodes and change times, so a proof needs no path.
type Proof uint64

func proofOf(stamp tree.Stamp, content *Content) Proof {
	return Proof(stamp.Sum ^ binary.LittleEndian.Uint64(content.Sum[:]))
}

// Inspector looks at the disk for a plan. It is safe for concurrent use.
type Inspector struct {
	hashing tree.Hashing
	// known is sorted, and used marks those that still hold.
	known []Proof
	used  []bool

	mu     sync.RWMutex
	learnt []Proof
	dirs   map[string]tree.Dir
	shared map[string]*sharedFile
}

// NewInspector starts from the proofs of an earlier run. Close it when done.
func NewInspector(hashing tree.Hashing, known []Proof) *Inspector {
	return &Inspector{hashing: hashing, known: known, used: make([]bool, len(known)), dirs: map[string]tree.Dir{}, shared: map[string]*sharedFile{}}
}

// Close releases the folders that were opened.
func (in *Inspector) Close() {
	for _, dir := range in.dirs {
		dir.Close()
	}
	clear(in.dirs)
}

// Learn adds to what the next run can rely on.
func (in *Inspector) Learn(proofs ...Proof) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.learnt = append(in.learnt, proofs...)
}

// Proofs returns what the next run can rely on. After looking at every item, stale ones are dropped.
func (in *Inspector) Proofs(sawAll bool) []Proof {
	if len(in.learnt) == 0 {
		return in.known
	}
	proofs := slices.Clone(in.learnt)
	for i, proof := range in.known {
		if in.used[i] || !sawAll {
			proofs = append(proofs, proof)
		}
	}
	slices.Sort(proofs)
	return slices.Compact(proofs)
}

// Intact reports, without reading any copy, that a recorded item is certainly as we wrote it.
func (in *Inspector) Intact(it *Item) bool {
	switch it.Kind {
	case Folder, File:
		return in.proven(it)
	case Link:
		return it.linked()
	default:
		state, err := in.Look(it, nil)
		return err == nil && state.Holds(it)
	}
}

func (it *Item) linked() bool {
	target, err := os.Readlink(it.Path)
	return err == nil && linkFile("", target).Digest == it.Files[0].Digest
}

func (in *Inspector) proven(it *Item) bool {
	parent, name := filepath.Split(it.Path)
	dir := in.dir(parent)
	var stamp tree.Stamp
	for i := range it.Files {
		info, err := dir.Lstat(name, it.Files[i].Path)
		if err != nil {
			return false
		}
		stamp.Add(info)
	}
	i, found := slices.BinarySearch(in.known, proofOf(stamp, it.Content))
	if found {
		in.mu.Lock()
		in.used[i] = true
		in.mu.Unlock()
	}
	return found
}

func (in *Inspector) dir(path string) tree.Dir {
	in.mu.RLock()
	dir, ok := in.dirs[path]
	in.mu.RUnlock()
	if ok {
		return dir
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	if dir, ok = in.dirs[path]; !ok {
		dir = tree.OpenDir(path)
		in.dirs[path] = dir
	}
	return dir
}

// Look reads what is at the place of a recorded or wanted item.
func (in *Inspector) Look(before, want *Item) (State, error) {
	it := cmp.Or(want, before)
	if it.Kind.IsPart() {
		file, err := in.sharedFile(it.Path, it.Kind)
		if err != nil {
			return State{}, err
		}
		return file.state(it.Part, in.hashing), nil
	}
	state, err := look(it.Path, in.hashing, before, want)
	for _, held := range []*Item{before, want} {
		if err == nil && held != nil && state.stamp.Sum != 0 && state.Holds(held) {
			in.Learn(proofOf(state.stamp, held.Content))
		}
	}
	return state, err
}

// LookThrough reads what a link at an item's place leads to.
func (in *Inspector) LookThrough(want *Item) (State, error) {
	return look(tree.Real(want.Path), in.hashing, want)
}

func (in *Inspector) sharedFile(path string, kind Kind) (*sharedFile, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if file, ok := in.shared[path]; ok {
		return file, nil
	}
	file, err := readShared(path, kind)
	if err == nil {
		in.shared[path] = file
	}
	return file, err
}
