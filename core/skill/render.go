package skill

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Instructions is the text that a model follows: the body, and for a skill.yaml skill its Appendix.
func (s *Skill) Instructions() string {
	if s.Spelling != Manifest {
		return s.Body
	}
	return strings.Trim(text.LF(s.Body), "\n") + "\n" + s.Appendix()
}

// Appendix is the Markdown made from a skill.yaml's guidance, parameters, schemas and examples.
func (s *Skill) Appendix() string {
	var b strings.Builder
	if s.Guidance != "" {
		fmt.Fprintf(&b, "\n## Instructions\n\n%s\n", s.Guidance)
	}
	if len(s.Parameters) > 0 {
		b.WriteString("\n## Parameters\n\n| Name | Type | Required | Default | Description |\n|---|---|---|---|---|\n")
	}
	for _, p := range s.Parameters {
		required, description := "no", p.Description
		if p.Required {
			required = "yes"
		}
		if len(p.Options) > 0 {
			description += " (one of: " + strings.Join(p.Options, ", ") + ")"
		}
		fmt.Fprintf(&b, "| %s | %s | %s | %s | %s |\n", cell(p.Name), cell(p.Type), required, cell(string(p.Default)), cell(description))
	}
	if s.InputSchema != nil {
		fmt.Fprintf(&b, "\n## Input schema\n\n```json\n%s\n```\n", s.InputSchema)
	}
	if s.OutputSchema != nil {
		fmt.Fprintf(&b, "\n## Output schema\n\n```json\n%s\n```\n", s.OutputSchema)
	}
	if len(s.Examples) > 0 {
		b.WriteString("\n## Examples\n\n")
	}
	for _, example := range s.Examples {
		fmt.Fprintf(&b, "- Input: %s\n", hanging(example.Input))
		if example.Output != "" {
			fmt.Fprintf(&b, "  Output: %s\n", hanging(example.Output))
		}
	}
	return b.String()
}

func cell(s string) string { return strings.ReplaceAll(text.OneLine(s), "|", `\|`) }

func hanging(s string) string { return strings.ReplaceAll(s, "\n", "\n  ") }

// consumedKeys are the keys of skill.yaml that mean something only to us, or that the rendered file spells otherwise.
var consumedKeys = []string{
	"id", "name", "description", "version", "author", "tags", "metadata", "parameters", "applicable_tools", "prompt_file", "schema_file",
	"examples", "instructions", "input-schema", "output-schema", "activation", "globs", "$schema",
}

// Standard returns the skill as a folder that every client loads: a repaired
// or generated SKILL.md and the supporting files. Digests are not filled in.
func (s *Skill) Standard() (tree.Tree, []Repair) {
	source, _ := s.Files.Find(s.BodyFile)
	source.Path = MainFile
	if s.Spelling == Manifest {
		return s.Resources().With(source.WithData(s.polished(s.generatedFrontmatter() + "\n" + s.Instructions()))), nil
	}
	repairs := s.Repairs()
	edits := Edits(repairs)
	for _, f := range s.passedFields() {
		edits = append(edits, Edit{Field: s.Main.Field(f.Key), YAML: f.Key + ": " + f.Inline()})
	}
	if len(repairs)+len(edits) == 0 {
		return s.Files, nil
	}
	rewritten := s.Main.Rewrite(edits...)
	if !s.loads(rewritten) {
		rewritten = s.relaid()
	}
	return s.Files.Without(s.BodyFile).With(source.WithData(s.polished(rewritten))), repairs
}

// polished gives a SKILL.md that we have put together the repairs that any other would get.
func (s *Skill) polished(content string) []byte {
	content = s.mendText(content)
	if d, err := ParseMarkdown(MainFile, []byte(content)); err == nil {
		made := &Skill{Summary: s.Summary, Main: d}
		made.Description = strings.TrimSpace(s.ListedDescription())
		if mended := d.Rewrite(Edits(made.Repairs())...); mended != content && s.loads(mended) {
			content = mended
		}
	}
	return []byte(content)
}

// loads reports whether a rewritten SKILL.md needs nothing more. Editing lines
// is not enough for keys that are indented, in braces, or tied by anchors.
func (s *Skill) loads(rewritten string) bool {
	d, err := ParseMarkdown(MainFile, []byte(rewritten))
	if err == nil {
		_, err = yamldoc.Parse(d.Text[d.yamlStart:d.yamlEnd])
	}
	return err == nil && d.Field("name").Text() == s.ID && d.Field("description").Text() == strings.TrimSpace(s.ListedDescription())
}

// relaid is the SKILL.md with every key spelt anew, one a line.
func (s *Skill) relaid() string {
	var b strings.Builder
	fmt.Fprintf(&b, "---\nname: %s\ndescription: %s\n", yamldoc.Quote(s.ID), yamldoc.DoubleQuote(s.ListedDescription()))
	written := map[string]bool{"name": true, "description": true}
	for _, f := range slices.Concat(s.passedFields(), s.Main.Fields) {
		value := f.Inline()
		if f.Key == "argument-hint" {
			value = yamldoc.DoubleQuote(f.Text())
		}
		if !written[f.Key] {
			written[f.Key] = true
			fmt.Fprintf(&b, "%s: %s\n", yamldoc.Quote(f.Key), value)
		}
	}
	return b.String() + "---\n" + s.Body
}

// passedFields are the keys of skill.yaml that tools may know, and that go into the frontmatter.
func (s *Skill) passedFields() []*Field {
	if s.Manifest == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.Manifest.Fields), func(f *Field) bool {
		isOurs := func(key string) bool { return SameKey(key, f.Key) }
		return slices.ContainsFunc(consumedKeys, isOurs) ||
			s.Spelling != Manifest && slices.ContainsFunc([]string{"priority", "dependencies", "os", "enabled", "requires", "handler"}, isOurs)
	})
}

func (s *Skill) generatedFrontmatter() string {
	var b strings.Builder
	fmt.Fprintf(&b, "---\nname: %s\ndescription: %s\n", yamldoc.Quote(s.ID), yamldoc.Quote(s.ListedDescription()))
	for _, f := range s.passedFields() {
		value := f.Inline()
		if f.Key == "argument-hint" || f.isString() {
			value = yamldoc.Quote(f.Text())
		}
		fmt.Fprintf(&b, "%s: %s\n", yamldoc.Quote(f.Key), value)
	}
	// The standard allows only strings here.
	metadata := [][2]string{{"display-name", s.DisplayName}, {"version", s.Version}, {"author", s.Author}, {"tags", strings.Join(s.Tags, ", ")}}
	if own := s.value("metadata"); own != nil && own.Kind == yamldoc.Mapping {
		for pair := range slices.Chunk(own.Content, 2) {
			if !slices.ContainsFunc(metadata, func(entry [2]string) bool { return entry[0] == pair[0].Value }) {
				metadata = append(metadata, [2]string{pair[0].Value, prose(pair[1])})
			}
		}
	}
	header := "metadata:\n"
	for _, entry := range metadata {
		if entry[1] != "" {
			fmt.Fprintf(&b, "%s  %s: %s\n", header, yamldoc.Quote(entry[0]), yamldoc.Quote(entry[1]))
			header = ""
		}
	}
	return b.String() + "---\n"
}

// OwnName is what the skill calls itself, which `import` and `add` name its folder after, or "".
func (s *Skill) OwnName() string {
	return cmp.Or(s.Manifest.Field("id").Text(), s.Field("name").Text())
}
