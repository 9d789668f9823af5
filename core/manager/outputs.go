package manager

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/profiles"
)

// SkillOutputs is what the tools get of one skill.
type SkillOutputs struct {
	// Supposed is true when no tool is given the skill, and Outputs shows what turning it on would write.
	Supposed bool
	Outputs  []ToolOutput
}

// ToolOutput is the text that some tools read at one place.
type ToolOutput struct {
	Tools []string
	Path  string
	Text  string
	// Verbatim is true when it is the source, byte for byte. Otherwise Notes says what differs.
	Verbatim bool
	Notes    []string
}

// Outputs renders a skill as apply would. It compares nothing with the disk.
func (m *Manager) Outputs(name string) (*SkillOutputs, error) {
	p, err := m.readOnlyPlanner(nil)
	if err != nil {
		return nil, err
	}
	e, err := p.findSkill(name)
	if err != nil {
		return nil, err
	}
	p.skills = []string{}
	result, row := &SkillOutputs{}, p.build().Row(e.ID)
	if result.Supposed = !slices.Contains(row.Roles, plan.Want); result.Supposed {
		p.override([]profiles.Override{{Skill: e.ID, On: true}})
		row = p.build().Row(e.ID)
	}
	rendered, err := row.Outputs()
	if err != nil {
		return nil, err
	}
	for _, r := range rendered {
		output := ToolOutput{Tools: r.At.Serves, Path: r.Path, Verbatim: r.Verbatim, Notes: slices.Concat(r.Repairs, r.Notes)}
		file, isFolder := r.Files.Find(skill.MainFile)
		if isFolder {
			output.Path = skill.PathOf(r.Path, skill.MainFile)
		} else if len(r.Files) > 0 {
			file = r.Files[0]
		}
		data, err := file.Bytes()
		if err != nil {
			return nil, err
		}
		output.Text = text.Decode(data)
		result.Outputs = append(result.Outputs, output)
	}
	return result, nil
}
