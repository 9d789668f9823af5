//go:build clients

package clients

import (
	"encoding/json"
	"maps"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

var mcpTools = []string{"list_skills", "search_skills", "activate_skill", "get_skill_resource", "activate_skills_by_context"}

// The Inspector reads settings in Claude Code's form.
var inspector = client{tool: claude.tool, pkg: npmPackage{"@modelcontextprotocol/inspector", "2.12.0", "mcp-inspector", ""}}

// codexExec calls the mock, since the prompt that Codex prints leaves out its tools.
var codexExec = client{
	tool: codex.tool, pkg: codex.pkg, listing: codex.listing,
	args: []string{
		"-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false", "-c", "model_provider=mock",
		"-c", `model_providers.mock={name="mock", base_url="` + mockURL + `/v1", wire_api="responses"}`,
		"-m", "m", "exec", "--skip-git-repo-check", "say hi",
	},
}

func eachTransport(t *testing.T, test func(t *testing.T, flags []string)) {
	t.Helper()
	for name, flags := range map[string][]string{"stdio": nil, "http": {"--http"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, flags)
		})
	}
}

type registration struct{ File, Snippet string }

// serve returns a machine with one skill, and what --print-config tells the client's user to do.
// Over HTTP, the client then starts once the server is listening in its namespace.
func serve(t *testing.T, c *client, flags []string) (*setup, registration) {
	t.Helper()
	s := newSetup(t, user, claude)
	s.add(t, plainSkill("served"))
	var r registration
	s.JSON(&r, append([]string{"mcp", "--print-config", c.tool}, flags...)...)
	if flags != nil {
		binary, err := sandbox.Binary()
		if err != nil {
			t.Fatal(err)
		}
		c.wrapper = []string{"sh", "-c", `{ "$0" mcp --http 2>&1 & } | { read -r _; exec "$@" 3<&0 </dev/null; }`, binary}
	}
	return s, r
}

func TestClientsRegisteredAsPrintedOfferTheMCPTools(t *testing.T) {
	// Without a terminal, Gemini hides the tools that it would have to ask about.
	geminiAllowing := gemini
	geminiAllowing.args = append([]string{"--allowed-mcp-server-names", "skills-manager"}, gemini.args...)
	eachTransport(t, func(t *testing.T, flags []string) {
		for _, c := range []client{claude, codexExec, geminiAllowing, opencode, copilot, qwen} {
			t.Run(c.tool, func(t *testing.T) {
				t.Parallel()
				s, r := serve(t, &c, flags)
				file := strings.TrimPrefix(r.File, "~/")
				c.files = map[string]string{file: mergeJSON(t, c.files[file], r.Snippet)}
				v := c.ask(t, s.Sandbox)
				for _, tool := range mcpTools {
					if !strings.Contains(v.prompt, tool) {
						t.Errorf("the model is not offered %s", tool)
					}
				}
			})
		}
	})
}

func mergeJSON(t *testing.T, settings, snippet string) string {
	t.Helper()
	if settings == "" {
		return snippet
	}
	merged := map[string]json.RawMessage{}
	for _, document := range []string{settings, snippet} {
		var keys map[string]json.RawMessage
		if err := json.Unmarshal([]byte(document), &keys); err != nil {
			t.Fatal(err)
		}
		maps.Copy(merged, keys)
	}
	text, err := json.Marshal(merged)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestInspectorListsAndCallsTheMCPTools(t *testing.T) {
	eachTransport(t, func(t *testing.T, flags []string) {
		c := inspector
		s, r := serve(t, &c, flags)
		s.Write("mcp.json", r.Snippet)
		inspect := func(args ...string) string {
			run := c.run(t, s.Sandbox, append([]string{"--cli", "--config", "$HOME/mcp.json", "--server", "skills-manager"}, args...)...)
			if run.Code != 0 {
				t.Fatalf("%q: %s", args, run)
			}
			return run.Stdout
		}
		listed := inspect("--method", "tools/list")
		for _, tool := range mcpTools {
			if !strings.Contains(listed, `"name": "`+tool+`"`) {
				t.Errorf("%s is not listed:\n%s", tool, listed)
			}
		}
		activated := inspect("--method", "tools/call", "--tool-name", "activate_skill", "--tool-arg", "skillName=served")
		if !strings.Contains(activated, "Do the task.") {
			t.Errorf("activate_skill does not give the instructions:\n%s", activated)
		}
	})
}
