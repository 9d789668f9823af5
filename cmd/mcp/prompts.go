package mcp

import (
	"context"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/skill"
)

// promptOf returns the prompt for a skill with parameters, or nil.
func promptOf(s *skill.Skill) *sdk.Prompt {
	// A handler's input schema describes its code's input, not blanks in the instructions.
	if len(s.Parameters) == 0 && (s.InputSchema == nil || s.Handler != "") {
		return nil
	}
	prompt := &sdk.Prompt{Name: s.ID, Title: s.DisplayName, Description: s.ListedDescription()}
	for _, p := range invoke.Fields(s) {
		description := p.Description
		if len(p.Options) > 0 {
			description += " (one of: " + strings.Join(p.Options, ", ") + ")"
		}
		if p.Default != nil {
			description += " (default: " + string(p.Default) + ")"
		}
		prompt.Arguments = append(prompt.Arguments, &sdk.PromptArgument{Name: p.Name, Description: strings.TrimSpace(description), Required: p.Needed})
	}
	if prompt.Arguments == nil {
		return nil
	}
	return prompt
}

func (s *Server) getPrompt(_ context.Context, request *sdk.GetPromptRequest) (*sdk.GetPromptResult, error) {
	wanted, err := s.shelf.Load().Find(request.Params.Name)
	if err != nil {
		return nil, invalidParams("%v", err)
	}
	rendered, err := invoke.Render(wanted, invoke.Filled(request.Params.Arguments))
	if err != nil {
		return nil, invalidParams("%v", err)
	}
	return &sdk.GetPromptResult{
		Description: wanted.ListedDescription(),
		Messages:    []*sdk.PromptMessage{{Role: "user", Content: &sdk.TextContent{Text: rendered}}},
	}, nil
}
