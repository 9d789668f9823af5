package adapters

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// exportFolder renders the skill-dir format.
func (a *adapter) exportFolder(s *skill.Skill, slot tool.Slot) (tool.Output, error) {
	files, repairs := s.Standard()
	out := tool.Output{Files: files}
	for _, repair := range repairs {
		out.Repairs = append(out.Repairs, repair.Message)
	}
	for _, skipped := range s.Skipped {
		out.Notes = append(out.Notes, fmt.Sprintf("left out %s: %s", skipped.Path, skipped.Reason))
	}
	for _, f := range files {
		if f.Path != skill.MainFile && path.Base(f.Path) == skill.MainFile {
			out.Notes = append(out.Notes, fmt.Sprintf("some tools list %s as a skill of its own", f.Path))
		}
	}
	if !slot.Support {
		if err := a.adapt(s, slot.At.Dialect, &out); err != nil {
			return out, err
		}
	}
	out.Verbatim = s.Spelling == skill.Standard && len(s.Skipped) == 0 && slices.EqualFunc(out.Files, s.Files, func(a, b tree.File) bool {
		return a.Path == b.Path && a.Source != "" && a.Source == b.Source
	})
	return out, nil
}

// adapt changes the standard folder for readers that need more.
func (a *adapter) adapt(s *skill.Skill, dialect tool.Dialect, out *tool.Output) error {
	if dialect.Key == "" && a.template == nil {
		return nil
	}
	main, _ := out.Files.Find(skill.MainFile)
	content, err := a.templated(s, s.Instructions(), string(main.Data))
	if err != nil {
		return err
	}
	doc, err := skill.ParseMarkdown(skill.MainFile, []byte(content))
	if err != nil {
		return fault.In(a.tool.Source, err)
	}
	var edits []skill.Edit
	for _, f := range doc.Fields {
		if slices.Contains(dialect.RefusedKeys, f.Key) {
			edits = append(edits, skill.Edit{Field: f})
			out.Repairs = append(out.Repairs, fmt.Sprintf("left out the key %s, which a tool that reads this copy refuses", f.Key))
		}
	}
	if f := doc.Field("description"); dialect.OneLineDescription && f != nil && strings.Count(f.Raw, "\n") > 1 {
		edits = append(edits, skill.Edit{Field: f, YAML: "description: " + yamldoc.DoubleQuote(s.ListedDescription())})
		out.Repairs = append(out.Repairs, "put the description on one line")
	}
	for _, setting := range dialect.Settings {
		if setting.File == skill.MainFile {
			edits, err = setInFrontmatter(doc, setting, edits)
		} else {
			out.Files, err = setInFile(out.Files, setting)
		}
		if err != nil {
			return fault.New("%s cannot be made manual-only in %s: %s", s.ID, setting.File, fault.From(err).Cause).Next("fix that file in the skill")
		}
	}
	if content = doc.Rewrite(edits...); content != string(main.Data) {
		out.Files = out.Files.With(main.WithData([]byte(content)))
	}
	return nil
}

func setInFrontmatter(doc *skill.Document, setting tool.Setting, edits []skill.Edit) ([]skill.Edit, error) {
	keys := strings.Split(setting.Key, ".")
	edit := skill.Edit{}
	if f := doc.Field(keys[0]); f != nil && f.Key == keys[0] {
		edit.Field, edit.YAML = f, text.LF(f.Raw)
	}
	if yamldoc.Spelling(edit.YAML, keys) == setting.Value {
		return edits, nil
	}
	var err error
	edit.YAML, err = yamldoc.Set(edit.YAML, keys, setting.Value)
	return append(edits, edit), err
}

func setInFile(files tree.Tree, setting tool.Setting) (tree.Tree, error) {
	f, found := files.Find(setting.File)
	if !found {
		f = tree.NewFile(setting.File, nil)
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	content, err := yamldoc.Set(text.Decode(data), strings.Split(setting.Key, "."), setting.Value)
	if err != nil || content == string(data) {
		return files, err
	}
	return files.With(f.WithData([]byte(content))), nil
}
