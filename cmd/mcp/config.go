package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// serverName is what the server calls itself, and its key in clients' settings.
const serverName = "skills-manager"

// Endpoint is how a client reaches the server: by a command, or else by a URL and a token.
type Endpoint struct {
	Command []string
	// Env is the variables that the command needs.
	Env        map[string]string
	URL, Token string
}

// Config is the text that registers the server with one client.
type Config struct {
	Tool    string `json:"tool"`
	File    string `json:"file"`
	Snippet string `json:"snippet"`
}

// client is how one tool's settings describe an MCP server.
type client struct {
	file string
	// movedBy is the variable that names another folder for the file.
	movedBy string
	section string
	// localType and remoteType are the values of "type", where the tool wants one.
	localType, remoteType string
	// urlKey is empty when the file takes only local servers.
	urlKey string
	// envKey is set where the variables do not go under "env".
	envKey string
	// wholeCommand is true when "command" holds the arguments too.
	wholeCommand bool
	toml         bool
}

func clients() map[string]client {
	return map[string]client{
		"claude-code":        {file: "~/.claude.json", movedBy: "CLAUDE_CONFIG_DIR", section: "mcpServers", localType: "stdio", remoteType: "http", urlKey: "url"},
		"claude-desktop":     {file: "claude_desktop_config.json", section: "mcpServers"},
		"codex":              {file: "~/.codex/config.toml", movedBy: "CODEX_HOME", section: "mcp_servers", urlKey: "url", toml: true},
		"cursor":             {file: "~/.cursor/mcp.json", section: "mcpServers", urlKey: "url"},
		"gemini-cli":         {file: "~/.gemini/settings.json", section: "mcpServers", urlKey: "httpUrl"},
		"github-copilot":     {file: "VS Code's mcp.json", section: "servers", localType: "stdio", remoteType: "http", urlKey: "url"},
		"github-copilot-cli": {file: "~/.copilot/mcp-config.json", movedBy: "COPILOT_HOME", section: "mcpServers", localType: "stdio", remoteType: "http", urlKey: "url"},
		"opencode":           {file: "~/.config/opencode/opencode.json", section: "mcp", localType: "local", remoteType: "remote", urlKey: "url", envKey: "environment", wholeCommand: true},
		"qwen-code":          {file: "~/.qwen/settings.json", section: "mcpServers", urlKey: "httpUrl"},
		"generic":            {file: "your client's MCP settings", section: "mcpServers", urlKey: "url"},
	}
}

// Clients names the tools that ConfigFor knows.
func Clients() []string { return slices.Sorted(maps.Keys(clients())) }

// ConfigFor returns the settings with which a tool reaches the server.
func ConfigFor(tool string, at Endpoint, getenv func(string) string) (Config, error) {
	c, known := clients()[tool]
	if dir := getenv(c.movedBy); dir != "" {
		c.file = filepath.Join(dir, filepath.Base(c.file))
	}
	switch {
	case !known:
		return Config{}, fault.Usage("no MCP settings are known for %q%s", tool, text.DidYouMean(tool, Clients())).
			Next("use one of %s; most clients take the generic form", strings.Join(Clients(), ", "))
	case at.URL != "" && c.urlKey == "":
		return Config{}, fault.Usage("%s takes only local servers in %s", tool, c.file).Next("leave out --http")
	case c.toml:
		return Config{Tool: tool, File: c.file, Snippet: c.spellTOML(at)}, nil
	}
	snippet, err := c.spellJSON(at)
	return Config{Tool: tool, File: c.file, Snippet: snippet}, err
}

func (c client) spellJSON(at Endpoint) (string, error) {
	entry, kind := map[string]any{}, c.localType
	switch {
	case at.URL != "":
		entry[c.urlKey], entry["headers"], kind = at.URL, map[string]string{"Authorization": "Bearer " + at.Token}, c.remoteType
	case c.wholeCommand:
		entry["command"] = at.Command
	default:
		entry["command"], entry["args"] = at.Command[0], at.Command[1:]
	}
	if len(at.Env) > 0 {
		entry[cmp.Or(c.envKey, "env")] = at.Env
	}
	if kind != "" {
		entry["type"] = kind
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(map[string]any{c.section: map[string]any{serverName: entry}})
	return out.String(), err
}

// spellTOML relies on a JSON string being a TOML string too.
func (c client) spellTOML(at Endpoint) string {
	header := fmt.Sprintf("[%s.%s]\n", c.section, serverName)
	if at.URL != "" {
		return fmt.Sprintf("%s%s = %s\nhttp_headers = { Authorization = %s }\n", header, c.urlKey, yamldoc.DoubleQuote(at.URL), yamldoc.DoubleQuote("Bearer "+at.Token))
	}
	var args []string
	for _, arg := range at.Command[1:] {
		args = append(args, yamldoc.DoubleQuote(arg))
	}
	snippet := fmt.Sprintf("%scommand = %s\nargs = [%s]\n", header, yamldoc.DoubleQuote(at.Command[0]), strings.Join(args, ", "))
	for _, name := range slices.Sorted(maps.Keys(at.Env)) {
		snippet += fmt.Sprintf("env.%s = %s\n", name, yamldoc.DoubleQuote(at.Env[name]))
	}
	return snippet
}
