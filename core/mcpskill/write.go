package mcpskill

import (
	"fmt"
	"strings"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

const (
	// inlineLines is the longest reference that stays in SKILL.md; a longer one is read on demand.
	inlineLines   = 300
	referenceFile = "references/tools.md"
)

// ID is the identifier of the skill for the server with this name.
func ID(name string) string {
	return skill.Portable("mcp-" + strings.TrimPrefix(skill.Portable(name), "mcp-"))
}

// Skill returns the files of the skill for a server. The server's command is not among them: it may hold keys.
func (s Server) Skill(name string) tree.Tree {
	name = text.OneLine(name)
	var names []string
	var overview, reference strings.Builder
	for _, tool := range s.Tools {
		names = append(names, text.OneLine(tool.Name))
		summary, _, _ := strings.Cut(text.OneLine(tool.Description), ". ")
		fmt.Fprintf(&overview, "- %s: %s\n", code(tool.Name), text.Cut(summary, 120))
		describe(&reference, tool)
	}
	description := fmt.Sprintf("Calls the tools of the %s MCP server: %s. Use when a task needs %s.", name, text.Cut(text.List(names, 12), 500), name)
	main := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n# %s\n\n", ID(name), yamldoc.DoubleQuote(description), name) +
		"These tools come from an MCP server, so your client may put a prefix before their names. " +
		"If you do not have them, tell the user to connect the server. In the examples, replace the sample values.\n"
	if s.Instructions != "" {
		main += "\nThe server says:\n\n" + quote(s.Instructions)
	}
	files := tree.Of(tree.NewFile(skill.ManifestFile, s.manifest()))
	if strings.Count(reference.String(), "\n") <= inlineLines {
		return files.With(tree.NewFile(skill.MainFile, []byte(main+reference.String())))
	}
	main += fmt.Sprintf("\nBefore you call a tool, read its section in [%s](%[1]s).\n\n%s", referenceFile, overview.String())
	return files.With(tree.NewFile(skill.MainFile, []byte(main))).With(tree.NewFile(referenceFile, []byte("# Tools\n"+reference.String())))
}

// manifest declares the tools by name. Their schemas stay with the server, which keeps them current.
func (s Server) manifest() []byte {
	manifest := "tags: [mcp]\ntools:\n"
	for _, tool := range s.Tools {
		manifest += "  - " + yamldoc.Quote(tool.Name) + "\n"
	}
	return []byte(manifest)
}

func describe(out *strings.Builder, tool skill.EmbeddedTool) {
	fmt.Fprintf(out, "\n## %s\n\n", code(tool.Name))
	if tool.Description != "" {
		out.WriteString(quote(tool.Description) + "\n")
	}
	parameters := invoke.SchemaParameters(tool.InputSchema)
	for _, p := range parameters {
		facts := text.OneLine(p.Type)
		if p.Required {
			facts += ", required"
		}
		if len(p.Options) > 0 {
			facts += ", one of " + code(strings.Join(p.Options, " | "))
		}
		if p.Default != nil {
			facts += ", default " + code(string(p.Default))
		}
		out.WriteString(strings.TrimSpace(fmt.Sprintf("- %s (%s) %s", code(p.Name), facts, text.OneLine(p.Description))) + "\n")
	}
	if len(parameters) > 0 {
		out.WriteString("\n")
	}
	fmt.Fprintf(out, "Example arguments:\n\n```json\n%s\n```\n", invoke.Example(tool.InputSchema))
}

// quote sets a server's prose apart, so that its headings and fences cannot restructure the page.
func quote(prose string) string {
	var out strings.Builder
	for line := range strings.Lines(text.Clean(strings.TrimSpace(prose))) {
		out.WriteString(strings.TrimRight("> "+line, " \t\r\n") + "\n")
	}
	return out.String()
}

func code(s string) string {
	return "`" + strings.ReplaceAll(text.Clean(text.OneLine(s)), "`", "'") + "`"
}
