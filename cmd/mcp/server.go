// Package mcp serves a library's skills over the Model Context Protocol.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/core/shelf"
)

// instructions goes into the model's prompt, so it says nothing that grows with the library.
const instructions = "The user's library of skills: instructions for particular tasks. Before starting a task, call " +
	"activate_skills_by_context, or search_skills and then activate_skill, and follow the skill if one fits."

// Options configure a Server.
type Options struct {
	Version string
	// Profiles choose the skills; none means the active ones.
	Profiles []string
	// AllowRun offers the handlers of trusted skills as tools, each limited to Timeout.
	AllowRun bool
	Timeout  time.Duration
	// Warn receives the problems that the server outlives.
	Warn func(error)
}

// Server offers the skills of one manager, and follows their changes.
type Server struct {
	sdk     *sdk.Server
	manager *manager.Manager
	options Options
	shelf   atomic.Pointer[shelf.Shelf]

	// life ends when the server closes, which then waits for work.
	life context.Context
	end  context.CancelFunc
	work sync.WaitGroup

	// mu guards what is registered with the SDK, by name.
	mu        sync.Mutex
	resources map[string]*sdk.Resource
	prompts   map[string]*sdk.Prompt
	tools     map[string]*offered
	// runs holds a token for each handler that is running.
	runs chan struct{}
}

// New reads the library and starts following it. Close the server afterwards.
func New(ctx context.Context, m *manager.Manager, options Options) (*Server, error) {
	s := &Server{manager: m, options: options, tools: map[string]*offered{}, runs: make(chan struct{}, maxRuns)}
	s.life, s.end = context.WithCancel(ctx)
	capabilities := &sdk.ServerCapabilities{
		Tools:     &sdk.ToolCapabilities{ListChanged: true},
		Prompts:   &sdk.PromptCapabilities{ListChanged: true},
		Resources: &sdk.ResourceCapabilities{ListChanged: true},
	}
	capabilities.AddExtension(skillsExtension, map[string]any{})
	s.sdk = sdk.NewServer(&sdk.Implementation{Name: serverName, Version: options.Version}, &sdk.ServerOptions{
		Instructions: instructions,
		Capabilities: capabilities,
		SetCacheable: func(_ context.Context, _ sdk.Request, c *sdk.Cacheable) { *c = uncached() },
	})
	s.sdk.AddReceivingMiddleware(s.survive, resolveToolName, s.hideUntilActivated)
	s.addLibraryTools()
	if err := errors.Join(s.addSkillsExtension(), s.follow()); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Close stops following the library and ends the handlers that still run.
func (s *Server) Close() {
	s.end()
	for range maxRuns {
		s.runs <- struct{}{}
	}
	s.work.Wait()
}

// Skills counts the skills being served.
func (s *Server) Skills() int { return len(s.shelf.Load().Skills) }

// uncached marks a result as one user's, and as stale at once: the library may change at any time.
func uncached() sdk.Cacheable { return sdk.Cacheable{TTLMs: 0, CacheScope: "private"} }

func invalidParams(format string, args ...any) error {
	return &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: fmt.Sprintf(format, args...)}
}

// explain spells an error with its next step.
func explain(err error) string {
	if problem := fault.From(err); problem.Hint != "" {
		return problem.Error() + "; " + problem.Hint
	}
	return err.Error()
}
