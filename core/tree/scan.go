package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
)

// The limits on one skill.
const (
	MaxFileBytes  = 256 << 20
	MaxSkillBytes = 512 << 20
	MaxFiles      = 10_000
	MaxDepth      = 32
	MaxLinks      = 500
)

// Listing is what a scan found. No file has been read yet: see Tree.Load.
type Listing struct {
	Files Tree
	// Paths is every name whose change would change the listing, folders included.
	Paths []string
	// Skipped names the loops, dangling links and special files that were left out.
	Skipped []Skipped
	// Linked is true when some file was reached through a link.
	Linked bool
	// Stamp is the state of Paths during the scan.
	Stamp Stamp
}

// Skipped is something in a folder that is not content.
type Skipped struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// IsLitter reports the names that tools leave behind and that are never content.
func IsLitter(name string) bool {
	switch name {
	case ".git", ".DS_Store", "Thumbs.db", "__pycache__":
		return true
	}
	return strings.HasPrefix(name, ".#") || strings.HasPrefix(name, ".") && strings.HasSuffix(name, ".swp")
}

// InLitter reports whether a path with slashes is litter, or lies in some.
func InLitter(p string) bool { return slices.ContainsFunc(strings.Split(p, "/"), IsLitter) }

// Within reports whether a clean path is dir or lies below it.
func Within(dir, p string) bool {
	rest, ok := strings.CutPrefix(p, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]) || dir != "" && os.IsPathSeparator(dir[len(dir)-1]))
}

// Exists reports whether anything, a dangling link included, is at a path.
func Exists(p string) bool {
	_, err := Lstat(p)
	return err == nil
}

// Real resolves the links in a path, as far as the path exists.
func Real(p string) string {
	for range 40 {
		if resolved, err := filepath.EvalSymlinks(p); err == nil {
			return resolved
		}
		parent := filepath.Dir(p)
		if parent == p {
			break
		}
		parent = Real(parent)
		p = filepath.Join(parent, filepath.Base(p))
		target, err := os.Readlink(p)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(parent, target)
		}
		if Within(p, filepath.Clean(target)) {
			break
		}
		p = filepath.Clean(target)
	}
	return p
}

// Scan lists the files below dir. Links are followed only to places inside boundary.
func Scan(dir, boundary string) (Listing, error) {
	s := scanner{root: dir, boundary: boundary}
	info, err := Stat(dir)
	if err == nil {
		err = s.folder("", filepath.Clean(dir), info, 0)
	}
	if err != nil {
		return Listing{}, fault.From(err)
	}
	slices.SortFunc(s.Files, byPath)
	return s.Listing, nil
}

type scanner struct {
	Listing
	root, boundary string
	bytes          int64
	links          int
	// open holds the real paths of the folder links being followed.
	open []string
}

func (s *scanner) note(rel string, info Info) {
	s.Paths = append(s.Paths, rel)
	s.Stamp.Add(info)
}

func (s *scanner) folder(rel, dir string, info Info, depth int) error {
	if depth > MaxDepth {
		return fault.At(dir, 0, "deeper than the limit of %d folders in a skill", MaxDepth)
	}
	s.note(rel, info)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	room := min(len(entries), MaxFiles)
	s.Files, s.Paths = slices.Grow(s.Files, room), slices.Grow(s.Paths, room)
	// Joining would clean each path again.
	relPrefix, prefix := strings.TrimPrefix(rel+"/", "/"), strings.TrimSuffix(dir, string(filepath.Separator))+string(filepath.Separator)
	for _, entry := range entries {
		if len(s.Files) > MaxFiles || len(s.Paths) > 2*MaxFiles {
			break
		}
		if !IsLitter(entry.Name()) {
			if err := s.entry(relPrefix+entry.Name(), prefix+entry.Name(), entry.Type()&fs.ModeSymlink != 0, depth); err != nil {
				return err
			}
		}
	}
	if len(s.Files) > MaxFiles || len(s.Paths) > 2*MaxFiles {
		return fault.At(s.root, 0, "more than the limit of %d files in a skill", MaxFiles)
	}
	return nil
}

func (s *scanner) entry(rel, source string, isLink bool, depth int) error {
	info, err := Stat(source)
	switch {
	case err != nil && isLink:
		return s.skip(rel, Info{}, "the link leads nowhere")
	case err != nil:
		return err
	}
	if isLink {
		if s.links++; s.links > MaxLinks {
			return fault.At(s.root, 0, "more than the limit of %d links in a skill", MaxLinks)
		}
		if !s.Linked {
			s.Linked, s.boundary = true, Real(s.boundary)
		}
		target := Real(source)
		inside, _ := strings.CutPrefix(target, s.boundary)
		if !Within(s.boundary, target) || slices.Contains(strings.Split(filepath.ToSlash(inside), "/"), ".git") {
			return fault.At(source, 0, "links to %s, outside the skill's repository", target).Next("replace the link with a copy")
		}
		if slices.Contains(s.open, target) || Within(target, Real(filepath.Dir(source))) {
			return s.skip(rel, info, "the link is a loop")
		}
		s.open = append(s.open, target)
		defer func() { s.open = s.open[:len(s.open)-1] }()
	}
	s.bytes += info.Size
	switch {
	case info.Mode.IsDir():
		return s.folder(rel, source, info, depth+1)
	case !info.Mode.IsRegular():
		return s.skip(rel, info, "not a regular file")
	case info.Size > MaxFileBytes:
		return fault.At(source, 0, "larger than the limit of %d MiB for a file", MaxFileBytes>>20)
	case s.bytes > MaxSkillBytes:
		return fault.At(s.root, 0, "larger than the limit of %d MiB for a skill", MaxSkillBytes>>20)
	}
	s.note(rel, info)
	s.Files = append(s.Files, info.File(rel, source))
	return nil
}

func (s *scanner) skip(rel string, info Info, reason string) error {
	s.note(rel, info)
	s.Skipped = append(s.Skipped, Skipped{Path: rel, Reason: reason})
	return nil
}

// FromFS reads a folder of an embedded file system. It has no modes, so a script is known by its first line.
func FromFS(fsys fs.FS, dir string) (Tree, error) {
	var files []File
	err := fs.WalkDir(fsys, dir, func(p string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, p)
		f := NewFile(strings.TrimPrefix(p, dir+"/"), data)
		if strings.HasPrefix(string(data), "#!") {
			f.Mode = 0o755
		}
		files = append(files, f)
		return err
	})
	return Of(files...), err
}
