package export

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// ForTool returns what a tool's adapter writes into an empty project at the scope's root, and what the tool cannot express, by skill.
func ForTool(t *tool.Tool, scope *tool.Scope, skills []*skill.Skill) (tree.Tree, map[string]string, error) {
	files, shortfalls := map[string]tree.File{}, map[string]string{}
	locations := scope.Locations(t)
	if len(locations) == 0 && t.Format == tool.SkillDir {
		// The tool has only a user-level folder, for which the root stands.
		locations = []tool.Location{{Nominal: scope.Root, Kind: tool.Skills, Reliable: true}}
	}
	for _, s := range inOrder(skills) {
		accepted := t.Accepts(locations, s.Activation)
		if len(accepted) == 0 {
			return nil, nil, fault.New("%s has no project-level format to export", t.ID).Next("skills-manager apply --tools %s --preview", t.ID)
		}
		at := &tool.Destination{Location: accepted[0], Scope: scope, Support: scope.SupportDir(), Renderer: t, Dialect: tool.DialectOf(tool.Catalog{t}, s.Activation)}
		at.Path, shortfalls[s.ID] = at.Nominal, t.Shortfall(s.Activation, at.Kind)
		for _, slot := range t.Install(&s.Summary, at, false) {
			out, err := t.Export(s, slot)
			if err != nil {
				return nil, nil, err
			}
			if err := place(files, scope.Root, slot, out.Files); err != nil {
				return nil, nil, err
			}
		}
	}
	return tree.Of(slices.Collect(maps.Values(files))...), shortfalls, nil
}

func place(files map[string]tree.File, root string, slot tool.Slot, content tree.Tree) error {
	name, err := filepath.Rel(root, slot.Path)
	if err != nil || !filepath.IsLocal(name) {
		return fault.At(slot.Path, 0, "lies outside the export").Next("give the adapter a project path inside the project")
	}
	for _, f := range below(filepath.ToSlash(name), content) {
		before := string(files[f.Path].Data)
		switch slot.Kind {
		case disk.Section:
			// Without its marker, the text is the user's own wherever it is put.
			_, block, _ := strings.Cut(string(f.Data), "\n")
			f = f.WithData([]byte(strings.TrimPrefix(before+"\n"+block, "\n")))
		case disk.Entry:
			key, value, _ := strings.Cut(slot.Part, "=")
			f = f.WithData([]byte(key + ": " + yamldoc.List([]string{value}) + "\n"))
		}
		files[f.Path] = f
	}
	return nil
}
