package export

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// inOrder sorts by priority and then by name, so that the text changes only when a skill does.
func inOrder(skills []*skill.Skill) []*skill.Skill {
	return slices.SortedFunc(slices.Values(skills), func(a, b *skill.Skill) int {
		return cmp.Or(cmp.Compare(a.Priority, b.Priority), cmp.Compare(a.ID, b.ID))
	})
}

// Catalog returns the block that tells a model which skills there are. locations gives, by identifier, the file to read.
func Catalog(skills []*skill.Skill, locations map[string]string) []byte {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	out := []byte("<available_skills>\n")
	for _, s := range inOrder(skills) {
		out = append(out, "  <skill>\n"...)
		for _, element := range [][2]string{{"name", s.ID}, {"description", s.ListedDescription()}, {"location", locations[s.ID]}} {
			if element[1] != "" {
				out = fmt.Appendf(out, "    <%s>%s</%[1]s>\n", element[0], escape.Replace(text.Clean(element[1])))
			}
		}
		out = append(out, "  </skill>\n"...)
	}
	return append(out, "</available_skills>\n"...)
}

// Functions returns a function-calling tool for each skill, in the Chat Completions spelling.
func Functions(skills []*skill.Skill) ([]byte, error) {
	type function struct {
		Name        string          `json:"name"`
		Description string          `json:"description"`
		Parameters  json.RawMessage `json:"parameters"`
	}
	type definition struct {
		Type     string   `json:"type"`
		Function function `json:"function"`
	}
	definitions := []definition{}
	for _, s := range inOrder(skills) {
		var schema map[string]json.RawMessage
		if err := json.Unmarshal(invoke.InputSchema(s), &schema); err != nil {
			return nil, err
		}
		// Some APIs refuse an object without this key.
		if schema["properties"] == nil {
			schema["properties"] = json.RawMessage("{}")
		}
		parameters, err := json.Marshal(schema)
		if err != nil {
			return nil, err
		}
		definitions = append(definitions, definition{"function", function{s.ID, s.ListedDescription(), parameters}})
	}
	return indented(definitions)
}

func indented(value any) ([]byte, error) {
	data, err := json.MarshalIndent(value, "", "  ")
	return append(data, '\n'), err
}
