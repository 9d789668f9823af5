package intake

import (
	"cmp"
	"crypto/sha1" //nolint:gosec // It is how git names a tree.
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Upstream is where another manager got a skill from.
type Upstream struct {
	Pin source.Pin
	// Unusable says why updates cannot follow it.
	Unusable string
	// hash is the other manager's checksum of the files as they arrived.
	hash string
}

// PinFor returns the pin for the imported files. It vouches for them as unpatched only
// if they have the other manager's checksum, so that an update never erases an earlier edit.
func (u Upstream) PinFor(found, imported tree.Tree) source.Pin {
	if u.hash != "" && (u.hash == gitTreeID(found) || u.hash == contentHash(found)) {
		u.Pin.Digest, _ = source.Digest(imported)
	}
	return u.Pin
}

func upstreamOf(address, dir string, pin source.Pin) Upstream {
	spec, err := source.Parse(address, dir)
	if err != nil {
		return Upstream{Unusable: fault.From(err).Error()}
	}
	pin.URL, pin.Ref, pin.Path = git.Redact(spec.URL), cmp.Or(pin.Ref, spec.Ref), path.Clean(cmp.Or(pin.Path, spec.Path))
	if skill.Defines(path.Base(pin.Path)) {
		pin.Path = path.Dir(pin.Path)
	}
	if pin.Path == "." {
		pin.Path = ""
	}
	if _, err := source.ParseLock("", source.Lock{Skills: map[string]source.Pin{"source": pin}}.Bytes()); err != nil {
		return Upstream{Unusable: fault.From(err).Cause}
	}
	return Upstream{Pin: pin}
}

// loadJSON leaves the value as it is if there is no file.
func loadJSON(file string, into any) error {
	data, err := readText(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fault.From(err)
	}
	return decodeJSON(file, data, into)
}

// ProjectLock is the lock that `skills` keeps at a project's root.
const ProjectLock = "skills-lock.json"

// UserLock is where `skills` keeps its user-level lock.
func UserLock(home, stateHome string) string {
	if stateHome != "" {
		return filepath.Join(stateHome, "skills", ".skill-lock.json")
	}
	return filepath.Join(home, ".agents", ".skill-lock.json")
}

// ReadSkillsLock reads a lock of `skills`, by the identifier that each skill's folder has.
func ReadSkillsLock(file string) (map[string]Upstream, error) {
	var lock struct {
		Skills map[string]struct{ Source, SourceURL, SourceType, Ref, SkillPath, ComputedHash, SkillFolderHash string }
	}
	if err := loadJSON(file, &lock); err != nil {
		return nil, err
	}
	upstreams := map[string]Upstream{}
	for name, entry := range lock.Skills {
		u := Upstream{Unusable: "it came from " + entry.SourceType + ", not from git"}
		if slices.Contains([]string{"", "github", "gitlab", "git", "local"}, entry.SourceType) {
			u = upstreamOf(cmp.Or(entry.SourceURL, entry.Source), filepath.Dir(file), source.Pin{Ref: entry.Ref, Path: entry.SkillPath})
		}
		u.hash = cmp.Or(entry.SkillFolderHash, entry.ComputedHash)
		upstreams[skill.Portable(name)] = u
	}
	return upstreams, nil
}

// contentHash is the checksum that `skills` computes itself: each path and content, in dictionary order.
func contentHash(files tree.Tree) string {
	sum := sha256.New()
	for _, f := range slices.SortedFunc(slices.Values(files), func(a, b tree.File) int { return strings.Compare(strings.ToLower(a.Path), strings.ToLower(b.Path)) }) {
		data, _ := f.Bytes()
		sum.Write([]byte(f.Path))
		sum.Write(data)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

func gitTreeID(files tree.Tree) string { return fmt.Sprintf("%x", gitTree(files)) }

func gitTree(files tree.Tree) []byte {
	// Git sorts a folder as if its name ended in a slash.
	entries, folders := map[string][]byte{}, map[string]tree.Tree{}
	for _, f := range files {
		if top, rest, inFolder := strings.Cut(f.Path, "/"); inFolder {
			f.Path = rest
			folders[top] = append(folders[top], f)
			continue
		}
		data, _ := f.Bytes()
		mode := git.Regular
		if f.Executable() {
			mode = git.Executable
		}
		entries[f.Path] = fmt.Appendf(nil, "%s %s\x00%s", mode, f.Path, gitObject("blob", data))
	}
	for name, below := range folders {
		entries[name+"/"] = fmt.Appendf(nil, "40000 %s\x00%s", name, gitTree(below))
	}
	var listing []byte
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		listing = append(listing, entries[name]...)
	}
	return gitObject("tree", listing)
}

func gitObject(kind string, data []byte) []byte {
	sum := sha1.Sum(fmt.Appendf(nil, "%s %d\x00%s", kind, len(data), data)) //nolint:gosec // See the import.
	return sum[:]
}
