// Package mcpskill writes a skill that teaches a model the tools of an MCP server.
package mcpskill

import (
	"context"
	"encoding/json"
	"errors"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

const (
	// timeout leaves a package runner the time to download its server.
	timeout  = 90 * time.Second
	maxTools = 2000
	logBytes = 2000
)

// Server is what an MCP server says of itself.
type Server struct {
	Instructions string
	Tools        []skill.EmbeddedTool
}

// Ask starts a server that speaks MCP on its standard streams, lists its tools and stops it. No tool is called.
func Ask(ctx context.Context, command []string) (Server, error) {
	if len(command) == 0 {
		return Server{}, fault.Usage("the server's command is missing").Next("put it after --, as in `skills-manager import --mcp files -- my-server --stdio`")
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	log := &tail{}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stderr, cmd.WaitDelay = log, time.Second
	server, err := ask(ctx, &mcp.CommandTransport{Command: cmd, TerminateDuration: time.Second})
	switch {
	case err == nil && len(server.Tools) == 0:
		return server, fault.New("%s offers no tools", command[0])
	case err == nil:
		return server, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = errors.New("timed out after " + timeout.String())
	}
	return server, fault.New("%s did not list its tools: %v%s", command[0], err, log).Next("check that the command starts an MCP server on stdio")
}

func ask(ctx context.Context, transport mcp.Transport) (Server, error) {
	session, err := mcp.NewClient(&mcp.Implementation{Name: "skills-manager", Version: "1"}, nil).Connect(ctx, transport, nil)
	if err != nil {
		return Server{}, err
	}
	defer session.Close()
	server := Server{Instructions: session.InitializeResult().Instructions}
	for tool, err := range session.Tools(ctx, nil) {
		if err != nil {
			return server, err
		}
		if len(server.Tools) == maxTools {
			return server, fault.New("more than the limit of %d tools", maxTools)
		}
		schema, err := json.Marshal(tool.InputSchema)
		if err != nil {
			return server, err
		}
		server.Tools = append(server.Tools, skill.EmbeddedTool{Name: tool.Name, Description: tool.Description, InputSchema: schema})
	}
	return server, nil
}

// tail keeps the end of what a server printed, which usually says why it stopped.
type tail struct {
	mu   sync.Mutex
	data []byte
}

func (t *tail) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.data = append(t.data, p...)
	t.data = t.data[max(len(t.data)-logBytes, 0):]
	return len(p), nil
}

func (t *tail) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	if said := strings.TrimSpace(text.Decode(t.data)); said != "" {
		return "; it said: " + said
	}
	return ""
}
