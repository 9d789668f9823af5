package mcp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const skills = ".skills-manager/skills/"

var libraryTools = []string{"activate_skill", "activate_skills_by_context", "get_skill_resource", "list_skills", "search_skills"}

func writeSkill(s *sandbox.Sandbox, name, description, keys, body string) {
	s.Write(skills+name+"/SKILL.md", fmt.Sprintf("---\nname: %s\ndescription: %s\n%s---\n%s\n", name, description, keys, body))
}

// client is the SDK's client, connected to the real binary.
type client struct {
	*sdk.ClientSession
	t                              testing.TB
	toolsChanged, resourcesChanged chan struct{}
}

func start(t testing.TB, s *sandbox.Sandbox, args ...string) *client {
	t.Helper()
	return startAs(t, stateless, s, args...)
}

// The protocol revisions on either side of the rule that no request changes the list of tools.
const withSessions, stateless = "2025-11-25", "2026-07-28"

func startAs(t testing.TB, revision string, s *sandbox.Sandbox, args ...string) *client {
	t.Helper()
	return connect(t, revision, &sdk.CommandTransport{Command: s.Command(append([]string{"mcp"}, args...)...)})
}

func connect(t testing.TB, revision string, transport sdk.Transport) *client {
	t.Helper()
	c := &client{t: t, toolsChanged: make(chan struct{}, 100), resourcesChanged: make(chan struct{}, 100)}
	peer := sdk.NewClient(&sdk.Implementation{Name: "test", Version: "1"}, &sdk.ClientOptions{
		ToolListChangedHandler:     func(context.Context, *sdk.ToolListChangedRequest) { c.toolsChanged <- struct{}{} },
		ResourceListChangedHandler: func(context.Context, *sdk.ResourceListChangedRequest) { c.resourcesChanged <- struct{}{} },
	})
	must(t, sdk.AddSendingCustomMethod[*extensionParams, *extensionResult](peer, "skills/list"))
	must(t, sdk.AddSendingCustomMethod[*extensionParams, *extensionResult](peer, "skills/get"))
	var err error
	c.ClientSession, err = peer.Connect(t.Context(), transport, &sdk.ClientSessionOptions{ProtocolVersion: revision})
	must(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// try calls a tool and returns all its text, after "error: " if it failed.
func (c *client) try(tool, arguments string) string {
	result, err := c.CallTool(c.t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		return "error: " + err.Error()
	}
	var out strings.Builder
	if result.IsError {
		out.WriteString("error: ")
	}
	for _, content := range result.Content {
		if block, ok := content.(*sdk.TextContent); ok {
			out.WriteString(block.Text + "\n")
		} else {
			fmt.Fprintf(&out, "%T\n", content)
		}
	}
	return out.String()
}

// expect requires an answer that holds each text, and none of those that start with "!".
func (c *client) expect(tool, arguments string, texts ...string) {
	c.t.Helper()
	got := c.try(tool, arguments)
	for _, want := range texts {
		if unwanted, negated := strings.CutPrefix(want, "!"); strings.Contains(got, unwanted) == negated {
			c.t.Errorf("%s %s: want %q in:\n%.2000s", tool, arguments, want, got)
		}
	}
}

func (c *client) tools() (names []string) {
	c.t.Helper()
	for tool, err := range c.Tools(c.t.Context(), nil) {
		must(c.t, err)
		names = append(names, tool.Name)
	}
	return names
}

func (c *client) expectExtraTools(want ...string) {
	c.t.Helper()
	if got := slices.DeleteFunc(c.tools(), func(name string) bool { return slices.Contains(libraryTools, name) }); !slices.Equal(got, want) {
		c.t.Errorf("the extra tools are %v, want %v", got, want)
	}
}

func (c *client) await(notifications chan struct{}) {
	c.t.Helper()
	select {
	case <-notifications:
	case <-time.After(time.Minute):
		c.t.Fatal("no notification came")
	}
}
