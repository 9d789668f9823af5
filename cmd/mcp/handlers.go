package mcp

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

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

// handlerTool is a tool of a skill. The server's own tools have the zero value.
type handlerTool struct{ skill, tool string }

// offered is what a tool's name stands for.
type offered struct {
	handlerTool
	listed *sdk.Tool
	// activated is true once the clients whose list may grow see it.
	activated bool
}

// offer returns the names of an activated skill's callable tools, or why there are none.
func (s *Server) offer(active *skill.Skill, reveal bool) (names []string, whyNot string) {
	switch {
	case active.Handler == "":
		return nil, "the skill has no handler"
	case !s.options.AllowRun:
		return nil, "it was started without --allow-run"
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.syncHandlers(active.ID, reveal)
}

// syncAllHandlers makes the tools agree with the shelf, whose order decides who gets a contested name. It needs mu.
func (s *Server) syncAllHandlers() {
	current := s.shelf.Load()
	s.withdraw(func(_ string, o *offered) bool {
		owner := current.Get(o.skill)
		return o.skill != "" && (owner == nil || owner.Handler == "")
	})
	for _, served := range current.Skills {
		if served.Handler != "" {
			s.syncHandlers(served.ID, false)
		}
	}
}

// syncHandlers makes the tools of a skill agree with its present content and trust. It needs mu.
func (s *Server) syncHandlers(id string, reveal bool) (names []string, whyNot string) {
	e := s.shelf.Load().Entry(id)
	if e == nil {
		return nil, "the skill is gone"
	}
	tools, err := s.manager.RunnableTools(e)
	if err != nil {
		whyNot = explain(err)
	}
	for _, tool := range tools {
		target := handlerTool{skill: id, tool: tool.Name}
		name := s.nameFor(target)
		old := cmp.Or(s.tools[name], &offered{})
		description := strings.TrimSpace(tool.Description + "\nPart of the skill " + label(e.Summary) + ".")
		wanted := &offered{target, &sdk.Tool{Name: name, Description: description, InputSchema: tool.InputSchema}, old.activated || reveal}
		// Registering tells the clients that the list has changed.
		if !reflect.DeepEqual(old, wanted) {
			if err := s.register(wanted); err != nil {
				whyNot = err.Error()
				s.options.Warn(err)
				continue
			}
		}
		names = append(names, name)
	}
	s.withdraw(func(name string, o *offered) bool { return o.skill == id && !slices.Contains(names, name) })
	return names, whyNot
}

func (s *Server) withdraw(gone func(name string, o *offered) bool) {
	for name, o := range s.tools {
		if gone(name, o) {
			s.sdk.RemoveTools(name)
			delete(s.tools, name)
		}
	}
}

// nameFor returns the name that a tool has or gets: its own, or with its skill's before it if that is taken.
func (s *Server) nameFor(target handlerTool) string {
	for name, holder := range s.tools {
		if holder.handlerTool == target {
			return name
		}
	}
	name := snake(target.tool)
	for n := 1; s.tools[name] != nil; n++ {
		if name = snake(target.skill + "-" + target.tool); n > 1 {
			name = fmt.Sprintf("%s_%d", name, n)
		}
	}
	return name
}

// snake spells a name with the characters that every model provider takes.
func snake(name string) string {
	portable := skill.Portable(name)
	if portable[0] <= '9' {
		portable = "run-" + portable
	}
	return strings.ReplaceAll(portable[:min(len(portable), maxToolName)], "-", "_")
}

func (s *Server) register(o *offered) (err error) {
	// The SDK panics at a schema that it refuses, and this one comes from a skill.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the input schema of %s is unusable: %v", o.skill, cause)
		}
	}()
	s.sdk.AddTool(o.listed, func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		return s.run(ctx, manager.RunRequest{Skill: o.skill, Tool: o.tool, Input: request.Params.Arguments, Timeout: s.options.Timeout})
	})
	s.tools[o.listed.Name] = o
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
