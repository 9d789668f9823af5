package intake

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Path reads whatever a user names: a file, or a tree of skills, rules, archives and templates.
func (r *Reader) Path(path string) ([]*Found, error) {
	info, err := tree.Stat(path)
	if err != nil {
		return nil, fault.From(err).Next("name a skill, a folder, a rule file or an archive; for a git remote, use `skills-manager add`")
	}
	if skill.Defines(filepath.Base(path)) {
		path, info.Mode = filepath.Dir(path), fs.ModeDir
	}
	w := walker{Reader: r, root: tree.Real(path), boundary: r.boundaryOf(tree.Real(path))}
	switch {
	case info.Mode.IsDir():
		return w.folder(path, 0), nil
	case !info.Mode.IsRegular():
		return nil, fault.At(path, 0, "not a regular file")
	}
	return w.named(path), nil
}

// boundaryOf is how far a skill's links may lead: to its repository, else to the folder itself.
// A home folder that is a repository does not count.
func (r *Reader) boundaryOf(dir string) string {
	for at := dir; at != filepath.Dir(at) && !tree.Within(at, r.Home); at = filepath.Dir(at) {
		if _, err := tree.Lstat(filepath.Join(at, ".git")); err == nil {
			return at
		}
	}
	return dir
}

// walker searches a tree that a user named.
type walker struct {
	*Reader
	root, boundary string
	inArchive      bool
}

func (w walker) folder(dir string, depth int) []*Found {
	entries, err := os.ReadDir(dir)
	switch {
	case err != nil:
		return failed(dir, Skill, err)
	case depth > tree.MaxDepth:
		return failed(dir, Skill, fault.New("deeper than the limit of %d folders", tree.MaxDepth))
	case skill.IsFolder(entries):
		return w.skill(dir, w.boundary)
	}
	return each(entries, func(entry fs.DirEntry) []*Found {
		switch path := filepath.Join(dir, entry.Name()); {
		case tree.IsLitter(entry.Name()) || entry.Name() == "node_modules":
			return nil
		case entry.IsDir():
			return w.folder(path, depth+1)
		case entry.Type().IsRegular():
			return w.file(path)
		default:
			return w.link(path, depth)
		}
	})
}

// each visits a folder's entries in parallel, and keeps their order.
func each(entries []fs.DirEntry, visit func(fs.DirEntry) []*Found) []*Found {
	found := make([][]*Found, len(entries))
	parallel.Each(len(entries), func(i int) { found[i] = visit(entries[i]) })
	return slices.Concat(found...)
}

// link follows a link to a file or a skill, within the boundary.
func (w walker) link(path string, depth int) []*Found {
	info, err := tree.Stat(path)
	switch target := tree.Real(path); {
	case err != nil:
		return skipped(path, Skill, "the link leads nowhere")
	case !info.Mode.IsDir() && !info.Mode.IsRegular():
		return skipped(path, Skill, "not a regular file")
	case !tree.Within(w.boundary, target):
		return skipped(path, Skill, "links to %s, outside what was named; import that path", target)
	case info.Mode.IsRegular():
		return w.file(path)
	case tree.Within(w.root, target):
		return nil // The search gets there by itself.
	case isSkill(target):
		return w.folder(path, depth+1)
	default:
		return skipped(path, Skill, "links to the folder %s; import that path", target)
	}
}

func isSkill(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return skill.IsFolder(entries)
}

func hasExtension(path string, extensions ...string) bool {
	return slices.ContainsFunc(extensions, func(ext string) bool { return strings.HasSuffix(strings.ToLower(path), ext) })
}

// file reads a file of a tree, if its name, place or header shows that it is one to import.
func (w walker) file(path string) []*Found {
	_, single := skill.At(path)
	owner := w.ownerOf(path)
	switch {
	case single:
		return w.skill(path, w.boundary)
	case hasExtension(path, ".skill") && !w.inArchive:
		return w.archive(path)
	case hasExtension(path, ".json"):
		return w.templates(path, false)
	case w.isContinueConfig(path):
		return w.ContinueRules(path)
	case owner != nil:
		return w.Rule(path, owner)
	case w.isInstructions(path) && w.Sections:
		return w.Instructions(path)
	case w.isInstructions(path):
		return skipped(path, Section, "is read only on request; add --sections")
	case hasExtension(path, ".md") && w.looksLikeRule(path):
		return w.Rule(path, nil)
	}
	return nil
}

// named reads a file that a user named, so that something is expected of it.
func (w walker) named(path string) []*Found {
	_, single := skill.At(path)
	switch {
	case hasExtension(path, ".zip", ".skill"):
		return w.archive(path)
	case hasExtension(path, ".json"):
		return w.templates(path, true)
	case hasExtension(path, ".yaml", ".yml"):
		return w.ContinueRules(path)
	case single || w.ownerOf(path) != nil:
		return w.file(path)
	case w.isInstructions(path):
		return w.Instructions(path)
	case !hasExtension(path, ".md", ".markdown", ".txt"):
		return failed(path, Skill, fault.New("not a skill, rule file, zip archive or workflow template").Next("skills-manager import --help"))
	case !w.looksLikeRule(path) && looksLikeSkill(path):
		return w.looseSkill(path)
	}
	return w.Rule(path, nil)
}
