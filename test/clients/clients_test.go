//go:build clients

package clients

// client says how to make one real client build its prompt, and how to read the skills out of it.
type client struct {
	tool    string // its id in the product
	pkg     npmPackage
	env     []string
	files   map[string]string // settings, by path in the home
	login   []string          // arguments of a run that must come first
	args    []string          // "$HOME" is expanded
	wrapper []string          // a command that starts it
	prints  bool              // it prints its prompt, and calls no model
	listing func(prompt string) []string

	global, project string // its own skills folders
}

var (
	claude = client{
		tool: "claude-code",
		pkg:  npmPackage{"@anthropic-ai/claude-code", "2.1.358", "claude", "install.cjs"},
		env: []string{
			"ANTHROPIC_BASE_URL=" + mockURL, "ANTHROPIC_API_KEY=" + mockKey,
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1",
		},
		args:    []string{"-p", "say hi"},
		listing: between("The following skills are available for use with the Skill tool:", "</system-reminder>", `(?m)^- ([^:\s]+)`),
		global:  ".claude/skills", project: ".claude/skills",
	}
	codex = client{
		tool: "codex",
		pkg:  npmPackage{"@openai/codex", "0.177.4", "codex", ""},
		args: []string{
			"-c", "analytics.enabled=false", "-c", "check_for_update_on_startup=false",
			"--disable", "omit_skill_descriptions", "debug", "prompt-input", "say hi",
		},
		prints:  true,
		listing: between("### Available skills", "</skills_instructions>", `(?m)^- (.+?): .*\(file: `),
		global:  ".codex/skills", project: ".codex/skills",
	}
	gemini = client{
		tool: "gemini-cli",
		pkg:  npmPackage{"@google/gemini-cli", "0.72.0", "gemini", ""},
		env: []string{
			"GOOGLE_GEMINI_BASE_URL=" + mockURL, "GEMINI_API_KEY=" + mockKey,
			"GEMINI_CLI_TRUST_WORKSPACE=true", "GEMINI_CLI_NO_RELAUNCH=true",
		},
		files: map[string]string{".gemini/settings.json": `{
			"security": {"auth": {"selectedType": "gemini-api-key"}},
			"privacy": {"usageStatisticsEnabled": false},
			"general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}}`},
		args:    []string{"-m", "gemini-2.5-pro", "-p", "say hi"},
		listing: availableSkills,
		global:  ".gemini/skills", project: ".gemini/skills",
	}
	opencode = client{
		tool: "opencode",
		pkg:  npmPackage{"opencode-ai", "1.19.5", "opencode", "postinstall.mjs"},
		env: []string{
			"OPENCODE_DISABLE_AUTOUPDATE=1", "OPENCODE_DISABLE_MODELS_FETCH=1",
			`OPENCODE_CONFIG_CONTENT={"model": "mock/m", "provider": {"mock": {"npm": "@ai-sdk/openai-compatible",
				"options": {"baseURL": "` + mockURL + `/v1", "apiKey": "` + mockKey + `"}, "models": {"m": {}}}}}`,
		},
		args:    []string{"run", "say hi"},
		listing: availableSkills,
		global:  ".config/opencode/skills", project: ".opencode/skills",
	}
	copilot = client{
		tool: "github-copilot-cli",
		pkg:  npmPackage{"@github/copilot", "1.0.102", "copilot", ""},
		env: []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false",
			"COPILOT_PROVIDER_BASE_URL=" + mockURL + "/v1", "COPILOT_MODEL=gpt-4.1",
		},
		args:    []string{"-p", "say hi"},
		listing: copilotSkills,
		global:  ".copilot/skills", project: ".github/skills",
	}
	qwen = client{
		tool: "qwen-code",
		pkg:  npmPackage{"@qwen-code/qwen-code", "0.24.4", "qwen", ""},
		env: []string{
			"OPENAI_BASE_URL=" + mockURL + "/v1", "OPENAI_API_KEY=" + mockKey, "OPENAI_MODEL=m",
			"QWEN_USAGE_STATISTICS_ENABLED=false", "QWEN_TELEMETRY_ENABLED=false", "QWEN_CODE_SKIP_UPDATE_CHECK_ONCE=true",
		},
		args:    []string{"--auth-type", "openai", "say hi"},
		listing: availableSkills,
		global:  ".qwen/skills", project: ".qwen/skills",
	}
	cline = client{
		tool:    "cline",
		pkg:     npmPackage{"cline", "3.0.76", "cline", ""},
		env:     []string{"CLINE_TELEMETRY_DISABLED=1", "CLINE_NO_AUTO_UPDATE=1"},
		login:   []string{"auth", "--data-dir", "$HOME/cline-data", "-p", "openai-compatible", "-k", mockKey, "-m", "m", "-b", mockURL + "/v1"},
		args:    []string{"--data-dir", "$HOME/cline-data", "--auto-approve", "false", "say hi"},
		listing: between("Available skills:", "\n", commaSeparated),
		global:  ".cline/skills", project: ".cline/skills",
	}
	continueCLI = client{
		tool: "continue",
		pkg:  npmPackage{"@continuedev/cli", "1.5.47", "cn", ""},
		env:  []string{"CONTINUE_METRICS_ENABLED=0", "CONTINUE_CLI_ENABLE_TELEMETRY=0"},
		files: map[string]string{"continue.yaml": `{name: mock, version: 1.0.0, schema: v1, models: [
			{name: m, provider: openai, model: gpt-4o, apiKey: ` + mockKey + `, apiBase: "` + mockURL + `/v1"}]}`},
		args:    []string{"--config", "$HOME/continue.yaml", "-p", "say hi"},
		listing: between("available skills listed below:", endOfString, `(?m)^\s*name: (.+)$`),
		global:  ".continue/skills", project: ".continue/skills",
	}
	pi = client{
		tool:    "pi",
		pkg:     npmPackage{"@mariozechner/pi-coding-agent", "0.73.1", "pi", ""},
		env:     []string{"PI_OFFLINE=1", "PI_TELEMETRY=0", "OPENAI_API_KEY=" + mockKey},
		files:   map[string]string{"pi-mock.js": `export default (pi) => pi.registerProvider("openai", {baseUrl: "` + mockURL + `/v1"});`},
		args:    []string{"-e", "$HOME/pi-mock.js", "--provider", "openai", "--model", "gpt-4o", "--no-session", "-p", "say hi"},
		listing: availableSkills,
		global:  ".pi/agent/skills", project: ".pi/skills",
	}

	clients = []client{claude, codex, gemini, opencode, copilot, qwen, cline, continueCLI, pi}
)
