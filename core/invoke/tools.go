package invoke

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/skill"
)

// Tool is something that a skill declares can be called.
type Tool struct {
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// InputSchema describes a JSON object. It is nil for a tool that is only named.
	InputSchema json.RawMessage `json:"input_schema,omitempty"`
	// Runnable is true when the skill's handler implements the tool.
	Runnable bool `json:"runnable"`
}

// Tools lists a skill's embedded tools, or else its handler under the skill's own name, and then
// the tools of its host that it only names.
func Tools(s *skill.Skill) []Tool {
	var tools []Tool
	add := func(tool Tool) {
		if _, repeated := find(tools, tool.Name); tool.Name != "" && !repeated {
			tools = append(tools, tool)
		}
	}
	for _, embedded := range s.EmbeddedTools {
		add(Tool{Name: embedded.Name, Description: embedded.Description, InputSchema: objectSchema(embedded.InputSchema), Runnable: s.Handler != ""})
	}
	if len(tools) == 0 && s.Handler != "" {
		add(Tool{Name: s.ID, Description: s.ListedDescription(), InputSchema: InputSchema(s), Runnable: true})
	}
	for _, name := range s.Tools {
		add(Tool{Name: name})
	}
	return tools
}

// Kebab spells a name the one way under which snake_case and kebab-case are equal.
func Kebab(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "-")) }

func find(tools []Tool, name string) (Tool, bool) {
	if i := slices.IndexFunc(tools, func(tool Tool) bool { return Kebab(tool.Name) == Kebab(name) }); i >= 0 {
		return tools[i], true
	}
	return Tool{}, false
}
