package move

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

type encoding struct {
	name string
	save func(string) string
}

func crlf(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") }

func asUTF16(order binary.AppendByteOrder) func(string) string {
	return func(s string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + crlf(s))) {
			data = order.AppendUint16(data, unit)
		}
		return string(data)
	}
}

var encodings = []encoding{
	{"bom", func(s string) string { return "\ufeff" + s }},
	{"crlf", crlf},
	{"utf-16le", asUTF16(binary.LittleEndian)},
	{"utf-16be", asUTF16(binary.BigEndian)},
	{"blank-lines", func(s string) string { return "\n\n" + s + "\n\n" }},
}

var brought = map[string]string{
	"app/s/SKILL.md":                     "---\nname: plain\ndescription: Café rules.\n---\n\nText.\n",
	"app/m/skill.yaml":                   "id: made\ndescription: 生成\nparameters:\n  - {name: file}\n",
	"app/m/prompt.md":                    "Use {{file}}.\n",
	"app/one.SKILL.md":                   "---\ndescription: One file.\n---\n\nText.\n",
	"app/.cursorrules":                   "Use tabs.\n",
	"app/.cursor/rules/ts.mdc":           "---\ndescription: Types\nglobs: *.ts\nalwaysApply: false\n---\nNo any.\n",
	"app/.continue/config.yaml":          "rules:\n  - name: sql\n    rule: No star.\n    globs: '*.sql'\n",
	"app/AGENTS.md":                      "## Testing\n\nRun make.\n\n## Releases\n\nTag it.\n",
	"app/report.json":                    "{\"name\": \"report\",\n\"description\": \"Reports.\", \"prompt_template\": \"On {{x}}.\"}\n",
	"app/skills-lock.json":               "{\"skills\": {\"s\":\n{\"source\": \"owner/repo\", \"sourceType\": \"github\"}}}\n",
	".skills-manager/profiles/work.yaml": "exclude: [report]\ntools: [claude-code, mine]\n",
	".skills-manager/adapters/mine.yaml": "id: mine\nformat: skill-dir\nglobal: ~/.mine/skills\n",
	".config/skills-manager/config.yaml": "version: 1\ntools:\n  claude-code: {path: ~/moved}\n",
	".config/skillshare/config.yaml":     "source: ~/share\ntargets:\n  claude: {exclude: [shared]}\n",
	"share/shared/SKILL.md":              "---\nname: shared\ndescription: Shared.\n---\n\nText.\n",
}

// outcomeOf imports and applies the files as saved in one way, and returns what the tools got.
func outcomeOf(t *testing.T, save func(string) string) map[string]string {
	s := sandbox.New(t)
	for name, setting := range map[string]string{"XDG_CONFIG_HOME": ".config", "XDG_STATE_HOME": ".local/state"} {
		s.Setenv(name, s.Path(setting))
	}
	var settings struct{ Path string }
	s.JSON(&settings, "config", "path")
	for name, content := range brought {
		if strings.HasPrefix(name, ".config/skills-manager") {
			name = settings.Path
		}
		s.Write(name, save(content))
	}
	s.Run("trust", "--yes")
	s.Run("import", s.Path("app"), "--sections")
	s.Run("import", "--yes")
	s.Run("apply", "--profile", "work")
	got := map[string]string{"lock": s.Read(s.Library() + "/skills.lock")}
	for _, dir := range []string{"moved", ".mine", ".claude"} {
		for name, entry := range s.Snapshot(dir) {
			if got[dir+"/"+name] = ""; entry.Mode.IsRegular() {
				got[dir+"/"+name] = strings.TrimSpace(strings.ReplaceAll(s.Read(dir+"/"+name), "\r\n", "\n"))
			}
		}
	}
	return got
}

func TestHowAFileWasSavedChangesNothing(t *testing.T) {
	want := outcomeOf(t, func(s string) string { return s })
	for _, name := range []string{"moved/plain/SKILL.md", ".mine/skills/made/SKILL.md", ".claude/rules/ts.md", "moved/releases/SKILL.md", ".mine/skills/shared/SKILL.md"} {
		if want[name] == "" {
			t.Fatalf("clean files did not give %s", name)
		}
	}
	for _, e := range encodings {
		t.Run(e.name, func(t *testing.T) {
			got := outcomeOf(t, e.save)
			for name := range want {
				if got[name] != want[name] {
					t.Errorf("%s is %q, want %q", name, got[name], want[name])
				}
			}
			if len(got) != len(want) {
				t.Errorf("%d paths, want %d", len(got), len(want))
			}
		})
	}
}
