package library

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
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

type cacheFile struct {
	Key    string
	Memos  []*memo
	Proofs []disk.Proof
}

// NewCache returns an empty cache. The key names all else that results depend on, such as the build.
func NewCache(path, key string) *Cache { return &Cache{path: path, key: key} }

// LoadCache reads a cache. One that is missing, damaged or has another key is empty.
func LoadCache(path, key string) *Cache {
	c := NewCache(path, key)
	data, err := os.ReadFile(path)
	if err != nil || len(data) < crc32.Size || crc32.ChecksumIEEE(data[crc32.Size:]) != binary.LittleEndian.Uint32(data) {
		return c
	}
	var file cacheFile
	if gob.NewDecoder(bytes.NewReader(data[crc32.Size:])).Decode(&file) != nil || file.Key != key {
		return c
	}
	c.Proofs, c.stored = file.Proofs, make(map[string]*memo, len(file.Memos))
	for _, m := range file.Memos {
		c.stored[m.Key] = m
	}
	return c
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
	file := cacheFile{Key: c.key, Proofs: c.Proofs, Memos: slices.Clone(c.added)}
	for _, m := range c.stored {
		if m.current {
			file.Memos = append(file.Memos, m)
		}
	}
	data := bytes.NewBuffer(make([]byte, crc32.Size))
	if gob.NewEncoder(data).Encode(file) == nil {
		binary.LittleEndian.PutUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes()[crc32.Size:]))
		_ = disk.Save(c.path, data.Bytes())
	}
}
