package skill

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Location is where a skill lies on disk.
type Location struct {
	// Name is the folder's name, or NAME of NAME.SKILL.md. It may not be a valid identifier.
	Name string
	// Path is the folder or the single file.
	Path string
}

func singleName(path string) (string, bool) {
	name := filepath.Base(path)
	cut := len(name) - len(SingleSuffix)
	if cut > 0 && strings.EqualFold(name[cut:], SingleSuffix) {
		return name[:cut], true
	}
	return name, false
}

// At returns the location of a skill's folder or single file, and whether the path is named like a single file.
func At(path string) (l Location, single bool) {
	name, single := singleName(path)
	return Location{Name: name, Path: path}, single
}

// Defines reports whether a file name makes its folder a skill.
func Defines(name string) bool {
	return strings.EqualFold(name, MainFile) || strings.EqualFold(name, ManifestFile)
}

// IsFolder reports whether a folder with these entries is a skill.
func IsFolder(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() && Defines(e.Name()) })
}

// Scan lists the skill's files. A single file is listed as SKILL.md. Links may not leave boundary.
func (l Location) Scan(boundary string) (tree.Listing, error) {
	if _, single := singleName(l.Path); !single {
		return tree.Scan(l.Path, boundary)
	}
	info, err := tree.Stat(l.Path)
	switch {
	case err != nil:
		return tree.Listing{}, fault.From(err)
	case !info.Mode.IsRegular():
		return tree.Listing{}, fault.At(l.Path, 0, "not a regular file")
	case !tree.Within(tree.Real(boundary), tree.Real(l.Path)):
		return tree.Listing{}, fault.At(l.Path, 0, "links outside the skill's repository").Next("replace the link with a copy")
	}
	listing := tree.Listing{Files: tree.Tree{info.File(MainFile, l.Path)}, Paths: []string{""}}
	listing.Stamp.Add(info)
	return listing, nil
}

// Load scans and reads the skill, with Name as its identifier.
func (l Location) Load(boundary string) (*Skill, error) {
	listing, err := l.Scan(boundary)
	if err != nil {
		return nil, err
	}
	return l.Read(listing)
}

// Read reads the skill from a listing that Scan made.
func (l Location) Read(listing tree.Listing) (*Skill, error) {
	s, err := Read(l.Name, l.Path, listing.Files)
	if err == nil {
		s.Skipped = listing.Skipped
	}
	return s, err
}

// Find returns every skill at or below a path, in path order, without following links to folders.
// With nested, it also looks inside skills. Folders that cannot be read are returned as errors.
func Find(root string, nested bool) (found []Location, problems []error) {
	var walk func(path string, depth int)
	walk = func(path string, depth int) {
		entries, err := os.ReadDir(path)
		switch {
		case err != nil:
			problems = append(problems, fault.From(err))
			return
		case depth > tree.MaxDepth:
			problems = append(problems, fault.At(path, 0, "deeper than the limit of %d folders", tree.MaxDepth))
			return
		case IsFolder(entries):
			found = append(found, Location{Name: filepath.Base(path), Path: path})
			if !nested {
				return
			}
		}
		for _, entry := range entries {
			l, single := At(filepath.Join(path, entry.Name()))
			switch {
			case tree.IsLitter(entry.Name()) || entry.Name() == "node_modules":
			case entry.IsDir():
				walk(l.Path, depth+1)
			case single:
				found = append(found, l)
			}
		}
	}
	switch info, err := tree.Stat(root); {
	case err != nil:
		return nil, []error{fault.From(err)}
	case info.Mode.IsDir():
		walk(root, 0)
	case Defines(filepath.Base(root)):
		l, _ := At(filepath.Dir(root))
		found = append(found, l)
	default:
		if l, single := At(root); single {
			found = append(found, l)
		}
	}
	return found, problems
}
