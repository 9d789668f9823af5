package intake

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Folder is a folder that tools read.
type Folder struct {
	Path string
	// Nested is true when skills in subfolders are loaded.
	Nested bool
	// Reserved names the entries that belong to a tool.
	Reserved []string
	// Within, if set, is the folder that no link may leave.
	Within string
	// Ours reports an entry that there is no need to import.
	Ours func(path string) bool
}

// Skills reads the skills in a tool's folder, apart from those that came with the tool.
func (r *Reader) Skills(in Folder) []*Found {
	in.Reserved = slices.Concat(in.Reserved, bundledNames(in.Path))
	return in.walk(in.Path, Skill, func(path string, info tree.Info, linked bool) ([]*Found, bool) {
		_, single := skill.At(path)
		switch {
		case filepath.Base(path)[0] == '.' || slices.Contains(in.Reserved, filepath.Base(path)) || !single && !info.Mode.IsDir():
			return nil, false
		case !single && !isSkill(path):
			return nil, true
		case filepath.Dir(path) != in.Path && !in.Nested:
			return skipped(path, Skill, "no tool loads a skill from a subfolder here; import this path to have it"), false
		case in.Within != "":
			return r.skill(path, in.Within), false
		case linked:
			return r.skill(path, r.boundaryOf(tree.Real(path))), false
		}
		return r.skill(path, r.boundaryOf(in.Path)), false
	})
}

// bundledNames reads the list that Hermes keeps of the skills that it ships, a NAME:HASH on each line.
func bundledNames(dir string) (names []string) {
	listed, _ := yamldoc.ReadFile(filepath.Join(dir, ".bundled_manifest"))
	for line := range strings.Lines(listed) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		names = append(names, name)
	}
	return names
}

// Rules reads the rule files in a tool's folder.
func (r *Reader) Rules(in Folder, owner *tool.Tool) []*Found {
	return in.walk(in.Path, Rule, func(path string, info tree.Info, _ bool) ([]*Found, bool) {
		rel, _ := filepath.Rel(in.Path, path)
		switch {
		case info.Mode.IsDir():
			return nil, !isSkill(path)
		case owner.ID == continueID && hasExtension(path, ".yaml", ".yml"):
			return r.ContinueRules(path), false
		case loadsAsRule(owner, filepath.ToSlash(rel)):
			return r.Rule(path, owner), false
		}
		return nil, false
	})
}

// walk visits each entry that is not ours, and goes into a folder if the visit asks for it.
func (in Folder) walk(dir string, kind Kind, visit func(path string, info tree.Info, linked bool) ([]*Found, bool)) []*Found {
	entries, err := os.ReadDir(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return failed(dir, kind, err)
	case strings.Count(dir[len(in.Path):], string(filepath.Separator)) > tree.MaxDepth:
		return failed(dir, kind, fault.New("deeper than the limit of %d folders", tree.MaxDepth))
	}
	return each(entries, func(entry fs.DirEntry) []*Found {
		path := filepath.Join(dir, entry.Name())
		if tree.IsLitter(entry.Name()) || entry.Name() == "node_modules" || in.Ours(path) {
			return nil
		}
		linked := entry.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0
		info, err := tree.Stat(path)
		switch {
		case err != nil && linked:
			return skipped(path, kind, "the link leads nowhere")
		case err != nil:
			return failed(path, kind, err)
		case linked && in.Within != "" && !tree.Within(in.Within, tree.Real(path)):
			return skipped(path, kind, "links outside the project")
		}
		found, enter := visit(path, info, linked)
		switch {
		case enter && linked:
			// Taking over what lies behind it would change a folder of the user's elsewhere.
			return skipped(path, kind, "links to the folder %s; import that path", tree.Real(path))
		case enter:
			return in.walk(path, kind, visit)
		}
		return found
	})
}
