package adapters

import (
	"fmt"
	"path/filepath"
	"strings"
	"text/template"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// adapter serves any row of the table: the destination's kind picks the format.
type adapter struct {
	tool     *tool.Tool
	template *template.Template
}

func newAdapter(t *tool.Tool) (*adapter, error) {
	a := &adapter{tool: t}
	if t.Template == "" {
		return a, nil
	}
	var err error
	a.template, err = template.New(t.ID).Funcs(template.FuncMap{"quote": yamldoc.DoubleQuote, "join": strings.Join}).Parse(t.Template)
	return a, err
}

func (a *adapter) Install(s *skill.Summary, at *tool.Destination, brief bool) []tool.Slot {
	if at.Kind == tool.Skills {
		variant := at.Dialect.Key
		if a.template != nil {
			variant += a.tool.ID
		}
		return []tool.Slot{{Key: disk.Key{Path: at.Path + string(filepath.Separator) + s.ID}, Kind: disk.Folder, Variant: variant, At: at}}
	}
	var slots []tool.Slot
	switch at.Kind {
	case tool.Rules:
		slots = a.ruleSlots(s, at)
	case tool.Merged:
		slots = sectionSlots(s, at.Path)
	default:
		slots = a.entrySlots(s, at)
	}
	if brief || s.HasResources {
		slots = append(slots, tool.Slot{Key: disk.Key{Path: supportPath(s.ID, at)}, Kind: disk.Folder, Support: true})
	}
	for i := range slots {
		if slots[i].At = at; !slots[i].Support {
			slots[i].Brief, slots[i].Variant = brief, fmt.Sprint(a.tool.ID, at.Path, brief)
		}
	}
	return slots
}

func (a *adapter) Export(s *skill.Skill, slot tool.Slot) (tool.Output, error) {
	switch slot.Kind {
	case disk.Folder:
		return a.exportFolder(s, slot)
	case disk.File:
		return a.exportRule(s, slot)
	case disk.Section:
		return a.exportSection(s, slot)
	}
	return single(slot.Part), nil
}

func (*adapter) Remove(it *disk.Item, found disk.State) disk.Change {
	return disk.Compare(it, nil, found)
}

// templateData is what an adapter file's template sees.
type templateData struct {
	*skill.Summary
	Name, Body string
	Parameters []skill.Parameter
}

// templated returns the text that the tool's template makes, or the standard text if it has none.
func (a *adapter) templated(s *skill.Skill, body, standard string) (string, error) {
	if a.template == nil {
		return standard, nil
	}
	var out strings.Builder
	if err := a.template.Execute(&out, templateData{Summary: &s.Summary, Name: s.ID, Body: body, Parameters: s.Parameters}); err != nil {
		return "", fault.In(a.tool.Source, err)
	}
	return out.String(), nil
}
