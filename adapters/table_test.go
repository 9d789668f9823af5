package adapters

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/tool"
)

func TestNamesAreUnique(t *testing.T) {
	seen, tools := map[string]bool{}, 0
	for _, row := range builtin() {
		if !row.Convention {
			tools++
		}
		for _, name := range append([]string{row.ID}, row.Aliases...) {
			if seen[name] {
				t.Errorf("%s names two tools", name)
			}
			seen[name] = true
		}
	}
	if tools != 108 {
		t.Errorf("the table has %d tools", tools)
	}
}

func scopeOn(t *testing.T, system string, env map[string]string) *tool.Scope {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return &tool.Scope{Root: home, Machine: &machine.Machine{OS: system, Home: home, WorkDir: home, Getenv: func(name string) string { return env[name] }}}
}

func TestEveryPathResolvesOnEverySystem(t *testing.T) {
	for _, system := range []string{"linux", "darwin", "windows"} {
		scope := scopeOn(t, system, nil)
		for _, row := range builtin() {
			locations := scope.Locations(row)
			if want := row.Global != "" && (row.OS == nil || row.OS[0] == system); want != (len(locations) > 0) {
				t.Errorf("%s on %s has the locations %v", row.ID, system, locations)
			}
			for _, l := range locations {
				rest, inHome := strings.CutPrefix(l.Path, scope.Root)
				if l.Reliable && (!inHome || strings.ContainsAny(rest, "~%$")) {
					t.Errorf("%s on %s may write to %s", row.ID, system, l.Path)
				}
			}
		}
	}
}

func TestPathsFollowTheSystemAndVariables(t *testing.T) {
	for _, c := range []struct{ tool, system, variable, want string }{
		{"chainlesschain", "linux", "", ".config/chainlesschain-desktop-vue/skills"},
		{"chainlesschain", "linux", "XDG_CONFIG_HOME", "moved/chainlesschain-desktop-vue/skills"},
		{"chainlesschain", "darwin", "", "Library/Application Support/chainlesschain-desktop-vue/skills"},
		{"chainlesschain", "windows", "", "AppData/Roaming/chainlesschain-desktop-vue/skills"},
		{"chainlesschain", "windows", "APPDATA", "moved/chainlesschain-desktop-vue/skills"},
		{"hermes-agent", "windows", "", "AppData/Local/hermes/skills"},
		{"hermes-agent", "windows", "HERMES_HOME", "moved/skills"},
		{"opencode", "darwin", "", ".config/opencode/skills"},
		{"amp", "linux", "XDG_CONFIG_HOME", ".config/agents/skills"},
		{"codex", "linux", "CODEX_HOME", ".agents/skills"},
		{"gemini-cli", "linux", "GEMINI_CLI_HOME", "moved/.gemini/skills"},
		{"xcode-codex", "darwin", "", "Library/Developer/Xcode/CodingAssistant/codex/skills"},
	} {
		scope := scopeOn(t, c.system, map[string]string{c.variable: "~/moved"})
		if got := scope.Locations(builtin().Lookup(c.tool))[0].Path; got != filepath.Join(scope.Root, c.want) {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
