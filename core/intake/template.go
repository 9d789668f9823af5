package intake

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// workflow is a ChainlessChain workflow template.
type workflow struct {
	Name, Description, Category, Difficulty string

	DisplayName string   `json:"display_name"`
	Prompt      string   `json:"prompt_template"`
	Tags        []string `json:"tags"`
	SkillsUsed  []string `json:"skills_used"`
	Variables   []struct {
		Key, Label, Type string
		Required         bool
		Default          json.RawMessage
		Options          []option
	} `json:"variables_schema"`
}

// option is a choice: a value, or an object that holds one beside its label.
type option string

func (o *option) UnmarshalJSON(data []byte) error {
	var labelled struct{ Value json.RawMessage }
	if json.Unmarshal(data, &labelled) == nil && labelled.Value != nil {
		data = labelled.Value
	}
	if json.Unmarshal(data, (*string)(o)) != nil {
		*o = option(data)
	}
	return nil
}

const noTemplate = "not a workflow template: it has no prompt_template"

// templates reads a JSON file of one template, a list of them, or an object with such a list.
func (r *Reader) templates(file string, named bool) (found []*Found) {
	data, err := readText(file)
	src := strings.TrimSpace(text.Decode(data))
	switch {
	case !named && !strings.Contains(src, `"prompt_template"`):
		return nil
	case err != nil:
		return failed(file, Template, err)
	}
	var content struct {
		workflow
		Templates []workflow
	}
	if strings.HasPrefix(src, "[") {
		err = decodeJSON(file, data, &content.Templates)
	} else if err = decodeJSON(file, data, &content); content.Templates == nil {
		content.Templates = []workflow{content.workflow}
	}
	if err != nil {
		return failed(file, Template, err)
	}
	for _, w := range content.Templates {
		f := &Found{Path: file, Kind: Template}
		switch {
		case strings.TrimSpace(w.Prompt) != "":
			id := nameFor(w.Name, stem(file))
			r.fill(f, id, w.files(id))
		case named:
			f.Err = fault.New(noTemplate).Next("skills-manager import --help")
		default:
			// Other programs' settings have such a key too, further down.
			f.Skipped = noTemplate
		}
		found = append(found, f)
	}
	return found
}

// decodeJSON reads somebody else's JSON file. An error names the line.
func decodeJSON(file string, data []byte, into any) error {
	src := text.Decode(data)
	err := json.Unmarshal([]byte(src), into)
	lineAt := func(offset int64) int { return 1 + strings.Count(src[:min(int(offset), len(src))], "\n") }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fault.At(file, lineAt(e.Offset), "invalid JSON: %w", err).Next("correct the file")
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fault.At(file, lineAt(e.Offset), "%s cannot be a JSON %s", cmp.Or(e.Field, "the content"), e.Value).Next("correct the file")
	}
	return err
}

// files spells the template as a skill.yaml skill, whose parameters fill the same {{key}} placeholders.
func (w workflow) files(id string) tree.Tree {
	var manifest strings.Builder
	for _, key := range [][2]string{
		{"id", id}, {"name", cmp.Or(w.DisplayName, w.Name)}, {"description", w.Description}, {"category", w.Category}, {"difficulty", w.Difficulty},
	} {
		if key[1] != "" {
			fmt.Fprintf(&manifest, "%s: %s\n", key[0], yamldoc.Quote(key[1]))
		}
	}
	if len(w.Tags) > 0 {
		fmt.Fprintf(&manifest, "tags: %s\n", yamldoc.List(w.Tags))
	}
	if len(w.SkillsUsed) > 0 {
		fmt.Fprintf(&manifest, "relatedSkills: %s\n", yamldoc.List(w.SkillsUsed))
	}
	if len(w.Variables) > 0 {
		manifest.WriteString("parameters:\n")
	}
	for _, v := range w.Variables {
		kind := "string"
		if v.Type == "number" || v.Type == "boolean" {
			kind = v.Type
		}
		fmt.Fprintf(&manifest, "  - name: %s\n    type: %s\n    required: %t\n    description: %s\n", yamldoc.Quote(v.Key), kind, v.Required, yamldoc.Quote(cmp.Or(v.Label, v.Key)))
		if fallback, err := json.Marshal(v.Default); err == nil && string(fallback) != "null" {
			fmt.Fprintf(&manifest, "    default: %s\n", fallback)
		}
		var options []string
		for _, o := range v.Options {
			options = append(options, string(o))
		}
		if options != nil {
			fmt.Fprintf(&manifest, "    options: %s\n", yamldoc.List(options))
		}
	}
	return tree.Of(tree.NewFile(skill.ManifestFile, []byte(manifest.String())), tree.NewFile(skill.PromptFile, []byte(strings.TrimSuffix(w.Prompt, "\n")+"\n")))
}
