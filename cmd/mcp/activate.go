package mcp

import (
	"fmt"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/shelf"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

func (s *Server) activateByName(request *sdk.CallToolRequest, input activateInput) ([]sdk.Content, error) {
	activation, err := s.shelf.Load().Activate(input.SkillName)
	if err != nil {
		return nil, err
	}
	return s.present(request, activation), nil
}

func (s *Server) activateByContext(request *sdk.CallToolRequest, input contextInput) ([]sdk.Content, error) {
	activation := s.shelf.Load().ActivateFor(input.Context)
	if len(activation.Skills) == 0 {
		return say("No skill clearly fits, so none was activated. search_skills shows weaker matches."), nil
	}
	return s.present(request, activation), nil
}

// present gives each skill a block of its own, and the notes on them all a last one.
func (s *Server) present(request *sdk.CallToolRequest, activation shelf.Activation) (content []sdk.Content) {
	for _, active := range activation.Skills {
		content = append(content, say("%s", s.describe(request, active))...)
	}
	var notes strings.Builder
	if len(activation.Missing) > 0 {
		fmt.Fprintf(&notes, "Dependencies that are not available: %s\n", strings.Join(activation.Missing, ", "))
	}
	if len(activation.Related) > 0 {
		notes.WriteString("Related skills, not activated:\n")
	}
	for _, related := range activation.Related {
		notes.WriteString(line(related.Summary, listedChars))
	}
	if notes.Len() > 0 {
		content = append(content, say("%s", &notes)...)
	}
	return content
}

func (s *Server) describe(request *sdk.CallToolRequest, active *skill.Skill) string {
	var out strings.Builder
	fmt.Fprintf(&out, "Skill: %s\n\n%s\n", active.ID, strings.TrimSpace(text.LF(active.Instructions())))
	if active.Spelling != skill.Manifest && active.Appendix() != "" {
		out.WriteString(active.Appendix())
	}
	if resources := active.Resources(); len(resources) > 0 {
		fmt.Fprintf(&out, "\nFiles, to read with get_skill_resource: %s\n", fileList(resources))
	}
	callable, whyNot := s.offer(active, listMayGrow(request))
	if len(callable) > 0 {
		fmt.Fprintf(&out, "\nTools that you can now call: %s\n", strings.Join(callable, ", "))
		return out.String()
	}
	heading := "\nTools that it declares, which this server does not run (" + whyNot + "):\n"
	for _, tool := range invoke.Tools(active) {
		// A handler without embedded tools is described by the skill itself.
		if tool.Name == active.ID {
			tool.Description, tool.InputSchema = "its handler", nil
		}
		entry := fmt.Sprintf("- %s: %s %s", tool.Name, text.OneLine(tool.Description), tool.InputSchema)
		out.WriteString(heading + strings.TrimRight(entry, ": ") + "\n")
		heading = ""
	}
	return out.String()
}
