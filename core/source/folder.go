package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// plainFolder is a source on this machine, read as it is now.
type plainFolder struct {
	root string
	// boundary is how far links may lead: the repository that holds root, or root itself.
	boundary string
	skills   []string
}

func (s *Source) folder() (*Snapshot, error) {
	f := plainFolder{root: s.url, boundary: s.url}
	if repo, _, ok := git.Find(s.url); ok {
		// A home folder kept in git is no boundary for somebody else's links.
		if home, _ := os.UserHomeDir(); !tree.Within(repo.Dir, tree.Real(home)) {
			f.boundary = repo.Dir
		}
	}
	found, problems := skill.Find(f.root, true)
	if len(problems) > 0 {
		return nil, problems[0]
	}
	for _, location := range found {
		name, err := filepath.Rel(f.root, location.Path)
		if err != nil {
			return nil, err
		}
		f.skills = append(f.skills, folderOf(filepath.ToSlash(name)))
	}
	slices.Sort(f.skills)
	return &Snapshot{URL: s.url, source: s, content: f}, nil
}

func (plainFolder) Close() {}

func (f plainFolder) AllSkills(below string) []string {
	return slices.DeleteFunc(slices.Clone(f.skills), func(name string) bool { return !within(below, name) })
}

func (f plainFolder) Resolve(_ context.Context, name string) (string, error) { return name, nil }

func (f plainFolder) Read(_ context.Context, paths []string, keep func(string) bool) ([]revision.Folder, error) {
	folders := make([]revision.Folder, len(paths))
	for i, name := range paths {
		location, _ := skill.At(filepath.Join(f.root, name))
		if !tree.Within(tree.Real(f.boundary), tree.Real(location.Path)) {
			folders[i].Err = fault.At(location.Path, 0, "links outside the skill's repository").Next("replace the link with a copy")
			continue
		}
		listing, err := location.Scan(f.boundary)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if keep != nil {
			listing.Files = slices.DeleteFunc(listing.Files, func(file tree.File) bool { return !keep(file.Path) })
		}
		folders[i] = revision.Folder{Files: listing.Files, Skipped: listing.Skipped, Err: err}
	}
	return folders, nil
}

func (s Store) originalOf(pin Pin) string {
	return filepath.Join(s.Originals, skill.Portable(pin.Digest))
}

// Keep remembers a skill that came from a plain folder, as the base of its next update.
func (s Store) Keep(pin Pin, files tree.Tree) error {
	// A pin that was carried over from another library may describe other files.
	if digest, err := Digest(files); pin.Commit != "" || digest != pin.Digest {
		return err
	}
	return WriteTree(s.originalOf(pin), files)
}

// WriteTree writes files into a folder of our own, which no tool reads.
func WriteTree(dir string, files tree.Tree) error {
	for _, f := range files {
		data, err := f.Bytes()
		if err != nil {
			return err
		}
		name := filepath.Join(dir, f.Path)
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(name, data, f.Mode); err != nil {
			return err
		}
	}
	return nil
}

// kept returns what Keep stored, or nil if it is not there in full.
func (s Store) kept(pin Pin) tree.Tree {
	listing, _ := tree.Scan(s.originalOf(pin), s.Originals)
	if digest, err := Digest(listing.Files); err != nil || digest != pin.Digest {
		return nil
	}
	return listing.Files
}
