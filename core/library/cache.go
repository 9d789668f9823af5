package library

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/skill"
)

// memoryBudget is how much a run keeps from reading a skill until writing it. Content that does not fit is read again.
// Each skill first takes planBytes of it, for its part of the plan, and one that is kept takes parsedBytes beside its text.
const (
	memoryBudget = 120 << 20
	planBytes    = 10 << 10
	parsedBytes  = 6 << 10
)

// Cache remembers what skills and their copies came to, under stamps that any
// change to them breaks. Losing it costs only time.
type Cache struct {
	// Proofs vouches for installed copies. It is sorted.
	Proofs []disk.Proof

	path, key string
	// stored is read by many at once, and added is what this run learnt.
	stored map[string]*memo
	mu     sync.Mutex
	added  []*memo
	dirty  atomic.Bool
	spent  atomic.Int64
}

// memo is what is known of a skill while its stamp holds.
type memo struct {
	Key        string
	Paths      []string
	Stamp      uint64
	Boundary   string
	Linked     bool
	Summary    skill.Summary
	Renderings []Rendering

	current bool
}

// cacheHead starts the file. Runs of memos follow it, so that saving takes little memory, and then a checksum.
type cacheHead struct {
	Key    string
	Memos  int
	Proofs []disk.Proof
}

// NewCache returns an empty cache. The key names all else that results depend on, such as the build.
func NewCache(path, key string) *Cache { return &Cache{path: path, key: key} }

// LoadCache reads a cache. One that is missing, damaged or has another key is empty.
func LoadCache(path, key string) *Cache {
	c := NewCache(path, key)
	data, err := os.ReadFile(path)
	end := len(data) - crc32.Size
	if err != nil || end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return c
	}
	in := gob.NewDecoder(bytes.NewReader(data[:end]))
	var head cacheHead
	if in.Decode(&head) != nil || head.Key != key {
		return c
	}
	c.Proofs, c.stored = head.Proofs, make(map[string]*memo, min(head.Memos, end))
	for {
		var run []*memo
		if in.Decode(&run) != nil {
			return c
		}
		for _, m := range run {
			c.stored[m.Key] = m
		}
	}
}

func (c *Cache) get(key string) *memo { return c.stored[key] }

func (c *Cache) put(m *memo) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.added = append(c.added, m)
	c.dirty.Store(true)
}

// Afford reports whether some more bytes may be kept in memory, and counts them.
func (c *Cache) Afford(bytes int64) bool { return c.spent.Add(bytes) <= memoryBudget }

// SetProofs replaces the proofs.
func (c *Cache) SetProofs(proofs []disk.Proof) {
	if !slices.Equal(proofs, c.Proofs) {
		c.Proofs = proofs
		c.dirty.Store(true)
	}
}

// Save writes the cache if it learnt anything. A failure is not reported, as it changes no result.
func (c *Cache) Save() {
	if c.path == "" || !c.dirty.Swap(false) {
		return
	}
	memos := slices.Clone(c.added)
	for _, m := range c.stored {
		if m.current {
			memos = append(memos, m)
		}
	}
	_ = disk.Save(c.path, func(file io.Writer) error {
		sum := crc32.NewIEEE()
		out := gob.NewEncoder(io.MultiWriter(file, sum))
		if err := out.Encode(cacheHead{Key: c.key, Memos: len(memos), Proofs: c.Proofs}); err != nil {
			return err
		}
		for run := range slices.Chunk(memos, 64) {
			if err := out.Encode(run); err != nil {
				return err
			}
		}
		_, err := file.Write(sum.Sum(nil))
		return err
	})
}
