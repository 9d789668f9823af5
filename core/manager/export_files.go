package manager

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/export"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// render returns the files below the root. A file with no path is the root itself.
func (ex *exporting) render(root string) (tree.Tree, error) {
	whole := func(data []byte, err error) (tree.Tree, error) {
		if ex.Output != "" && isFolder(root) {
			return nil, fault.At(root, 0, "is a folder, and this export is one file").Next("name a file with -o")
		}
		return tree.Tree{tree.NewFile("", data)}, err
	}
	// Only the name that was typed says that it is a file: the working folder may be called pdf.skill.
	ext := strings.ToLower(filepath.Ext(ex.Output))
	switch {
	case ex.Tool != "":
		return ex.forTool(root)
	case ex.Format == "dir":
		return export.Folders(ex.skills), nil
	case ex.Format == "plugin":
		return export.Marketplace(skill.Portable(filepath.Base(root)), ex.plugins, ex.tools.Lookup(claudeID))
	case ex.Format == "functions":
		return whole(export.Functions(ex.skills))
	case ex.Format == "catalog":
		return whole(ex.catalog(), nil)
	case ex.Format == "zip" && (ext == ".zip" || ext == ".skill" || ex.Output == "-"):
		return whole(export.Zip(ex.skills))
	case ex.Format == "zip":
		return export.Files(ex.skills, ".zip", export.ZipOne)
	case ext == ".md" && len(ex.skills) > 1:
		return nil, fault.Usage("a skill-md file holds one skill, and there are %d", len(ex.skills)).Next("name a folder with -o")
	case ext == ".md":
		return whole(export.Bundle(ex.skills[0]))
	}
	return export.Files(ex.skills, skill.SingleSuffix, export.Bundle)
}

func (ex *exporting) catalog() []byte {
	var listed []*skill.Skill
	locations := map[string]string{}
	for _, s := range ex.skills {
		if s.Activation == skill.Manual && len(ex.Skills) == 0 {
			ex.outcome.note(s.ID, "is manual, so the catalog does not offer it to the model")
			continue
		}
		if listed = append(listed, s); ex.Lookup(s.ID).Path != "" {
			locations[s.ID] = ex.places.Spell(skill.PathOf(ex.Lookup(s.ID).Path, s.BodyFile))
		}
	}
	return export.Catalog(listed, locations)
}

func (ex *exporting) forTool(root string) (tree.Tree, error) {
	files, shortfalls, err := export.ForTool(ex.tools.Lookup(ex.Tool), &tool.Scope{Machine: ex.Machine, Root: root, Project: true}, ex.skills)
	for _, s := range ex.skills {
		if shortfalls[s.ID] != "" {
			ex.outcome.note(s.ID, "%s %s", ex.Tool, shortfalls[s.ID])
		}
	}
	return files, err
}

// writeExport writes all the files or, if that would replace something different, none.
func (s *session) writeExport(root string, files tree.Tree, force bool) error {
	folders, loose := export.Units(files)
	var changes []disk.Change
	add := func(change disk.Change, there, same bool) error {
		switch {
		case same:
			s.outcome.Unchanged++
		case !there:
			changes = append(changes, change)
		case force:
			changes = append(changes, change.Forced())
		default:
			return fault.At(change.Path, 0, "is there already and differs, so nothing was written").
				Next("add --force to back it up and replace it, or name another place with -o")
		}
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		path := filepath.Join(root, name)
		wanted, err := folders[name].Load(tree.Exact)
		if err != nil {
			return err
		}
		// A folder that cannot be read differs.
		listing, _ := tree.Scan(path, path)
		found, _ := listing.Files.Load(tree.Exact)
		if err := add(disk.PutFolder(path, nil, wanted.Released()), tree.Exists(path), found.Same(wanted)); err != nil {
			return err
		}
	}
	for _, f := range loose {
		path := filepath.Join(root, f.Path)
		old, err := readOld(path)
		if err == nil {
			err = add(disk.WriteFile(path, old, f.Data), old != nil, old != nil && bytes.Equal(old, f.Data))
		}
		if err != nil {
			return err
		}
	}
	if !s.Preview {
		s.tx.Transient()
	}
	return s.edit(changes...)
}
