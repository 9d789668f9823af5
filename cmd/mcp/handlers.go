package mcp

import (
	"context"
	"fmt"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

const (
	// maxRuns is how many handlers run at once; further calls wait.
	maxRuns = 8
	// maxToolName leaves room in the 64 characters that model providers allow for a client's prefix.
	maxToolName = 40
)

// handlerTool is what an offered name stands for. The server's own tools have the zero value.
type handlerTool struct{ skill, tool string }

// offer makes an activated skill's handler callable. It returns the tools' names, or why there are none.
func (s *Server) offer(active *skill.Skill) (names []string, whyNot string) {
	switch {
	case active.Handler == "":
		return nil, "the skill has no handler"
	case !s.options.AllowRun:
		return nil, "it was started without --allow-run"
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.syncHandlers(active.ID)
}

// syncHandlers makes the tools offered for a skill agree with its present content and trust.
func (s *Server) syncHandlers(id string) (names []string, whyNot string) {
	var tools []invoke.Tool
	if s.shelf.Load().Get(id) != nil {
		var err error
		if tools, err = s.manager.RunnableTools(id); err != nil {
			whyNot = explain(err)
		}
	}
	for _, tool := range tools {
		target := handlerTool{skill: id, tool: tool.Name}
		name := s.nameFor(target)
		if err := s.register(name, tool, target); err != nil {
			whyNot = err.Error()
			s.options.Warn(err)
			continue
		}
		s.handlers[name], names = target, append(names, name)
	}
	for name, target := range s.handlers {
		if target.skill == id && !slices.Contains(names, name) {
			s.sdk.RemoveTools(name)
			delete(s.handlers, name)
		}
	}
	return names, whyNot
}

// nameFor returns the name that a tool has or gets: its own, or with its skill's before it if that is taken.
func (s *Server) nameFor(target handlerTool) string {
	for name, holder := range s.handlers {
		if holder == target {
			return name
		}
	}
	name := snake(target.tool)
	for n := 1; ; n++ {
		if _, taken := s.handlers[name]; !taken {
			return name
		}
		if name = snake(target.skill + "-" + target.tool); n > 1 {
			name = fmt.Sprintf("%s_%d", name, n)
		}
	}
}

// snake spells a name with the characters that every model provider takes.
func snake(name string) string {
	portable := skill.Portable(name)
	if portable[0] <= '9' {
		portable = "run-" + portable
	}
	return strings.ReplaceAll(portable[:min(len(portable), maxToolName)], "-", "_")
}

func (s *Server) register(name string, tool invoke.Tool, target handlerTool) (err error) {
	// The SDK panics at a schema that it refuses, and this one comes from a skill.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the input schema of %s is unusable: %v", target.skill, cause)
		}
	}()
	s.sdk.AddTool(&sdk.Tool{Name: name, Description: tool.Description, InputSchema: tool.InputSchema},
		func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
			return s.run(ctx, manager.RunRequest{Skill: target.skill, Tool: target.tool, Input: request.Params.Arguments, Timeout: s.options.Timeout})
		})
	return nil
}

func (s *Server) run(ctx context.Context, request manager.RunRequest) (*sdk.CallToolResult, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.life, cancel)()
	select {
	case s.runs <- struct{}{}:
		defer func() { <-s.runs }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	result, err := s.manager.Run(ctx, request)
	if err != nil {
		report := fmt.Sprintf("%s\n%s\n%s", explain(err), result.Output, text.Cut(result.Log, 2000))
		return &sdk.CallToolResult{IsError: true, Content: say("%s", strings.TrimSpace(report))}, nil
	}
	return &sdk.CallToolResult{Content: say("%s", result.Output)}, nil
}

// resolveToolName lets a call spell a tool's name in kebab-case.
func (s *Server) resolveToolName(next sdk.MethodHandler) sdk.MethodHandler {
	return func(ctx context.Context, method string, request sdk.Request) (sdk.Result, error) {
		if call, ok := request.(*sdk.CallToolRequest); ok && call.Params != nil {
			call.Params.Name = strings.ReplaceAll(invoke.Kebab(call.Params.Name), "-", "_")
		}
		return next(ctx, method, request)
	}
}
