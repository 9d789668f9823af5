//go:build clients

package clients

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// fixture is a skill as somebody might write it. In its paths and texts, NAME stands for its
// name and END for a word that ends its description, to show that all of it reached the model.
type fixture struct {
	name     string
	files    map[string]string // by path in the skills folder
	links    map[string]string
	missedBy string // the commands of clients that do not list it under its name when it is copied in as it is
}

const (
	all  = "claude codex gemini opencode copilot qwen cline cn pi"
	body = "\n# Steps\n\nDo the task.\n"
)

func skillFile(text string) map[string]string { return map[string]string{"NAME/SKILL.md": text} }

func frontmatter(lines string) string { return "---\n" + lines + "\n---\n" + body }

func plainWith(lines string) map[string]string {
	return skillFile(frontmatter("name: NAME\ndescription: Does a task END\n" + lines))
}

func described(description string) map[string]string {
	return skillFile(frontmatter("name: NAME\ndescription: " + description))
}

func named(name string) map[string]string {
	return skillFile(frontmatter("name: " + name + "\ndescription: Does a task END"))
}

var plain = frontmatter("name: NAME\ndescription: Does a task END")

func plainSkill(name string) fixture { return fixture{name: name, files: skillFile(plain)} }

var awkward = []fixture{
	plainSkill("plain"),
	{name: "yaml-spelling", missedBy: all, files: map[string]string{
		"NAME/skill.yaml": "id: NAME\nname: 单元测试生成器\nversion: 1.2.0\ndescription: 生成单元测试 END\n" +
			"parameters:\n  - {name: target_file, type: string, required: true, description: File to test}\n",
		"NAME/prompt.md": "为 {{target_file}} 生成单元测试。\n",
	}},
	{name: "single-file", missedBy: strings.TrimSuffix(all, " pi"), files: map[string]string{"NAME.SKILL.md": plain}},

	{name: "byte-order-mark", missedBy: "codex cn pi", files: skillFile("\uFEFF" + plain)},
	{name: "blank-first-line", missedBy: "codex gemini opencode copilot qwen pi", files: skillFile("\n" + plain)},
	{name: "crlf", files: skillFile(strings.ReplaceAll(plain, "\n", "\r\n"))},
	{name: "invalid-byte", missedBy: "codex", files: skillFile(plain + "One \x97 two.\n")},
	{name: "space-after-fence", missedBy: "qwen", files: skillFile(strings.ReplaceAll(plain, "---", "--- "))},
	{name: "no-body", missedBy: "cline", files: skillFile(strings.TrimSuffix(plain, body))},
	{name: "lower-case-file", missedBy: all, files: map[string]string{"NAME/skill.md": plain}},
	{name: "no-frontmatter", missedBy: "codex gemini opencode copilot qwen cn pi", files: skillFile("Does a task END\n")},

	{name: "unquoted-colon", missedBy: "copilot cline cn pi", files: described("Use when: asked END")},
	{name: "folded", files: described(">\n  Does a task\n  END")},
	{name: "folded-strip", files: described(">-\n  Does a task\n  END")},
	{name: "literal", files: described("|\n  Does a task\n  END")},
	{name: "second-line", files: described("Does a task\n  END")},
	{name: "long-description", missedBy: "copilot", files: described(strings.Repeat("Long text. ", 100) + "Stop here.")},
	{name: "huge-description", missedBy: "copilot", files: described(strings.Repeat("Long text. ", 273) + "Stop here.")},
	{name: "emoji-description", missedBy: "copilot", files: described(strings.Repeat("😀", 700))},
	{name: "fence-in-description", files: described("Does a task --- END")},
	{name: "no-description", missedBy: "codex gemini opencode qwen cn pi", files: skillFile(frontmatter("name: NAME"))},

	{name: "no-name", missedBy: "gemini opencode qwen cn", files: skillFile(frontmatter("description: Does a task END"))},
	{name: "other-name", missedBy: allButClaude, files: named("something-else")},
	{name: "upper-case", missedBy: allButClaude, files: named("Upper-Case")},
	{name: "spaces", missedBy: allButClaude, files: named("Name With Spaces")},
	{name: "long-name", missedBy: allButClaude, files: named(strings.Repeat("long-", 14) + "name")},

	{name: "odd-keys", files: plainWith("colour: blue\nmetadata:\n  rank: 3\n  more: {a: [1]}\nallowed-tools: [Read, Grep]")},
	{name: "metadata-text", missedBy: "codex", files: plainWith(`metadata: '{"a": 1}'`)},
	{name: "metadata-list", missedBy: "codex", files: plainWith("metadata: [a]")},
	{name: "short-description-list", missedBy: "codex", files: plainWith("metadata:\n  short-description: [a]")},
	{name: "tools-empty", missedBy: "copilot", files: plainWith("allowed-tools:")},
	{name: "tools-map", missedBy: "copilot", files: plainWith("allowed-tools: {a: b}")},
	{name: "tools-camel-text", missedBy: "qwen", files: plainWith("allowedTools: Read, Grep")},
	{name: "model-map", missedBy: "qwen", files: plainWith("model: {a: b}")},
	{name: "quoted-true", missedBy: "copilot", files: plainWith(`user-invocable: "yes"`)},
	{name: "quoted-false", missedBy: "copilot", files: plainWith(`disable-model-invocation: "false"`)},
	{name: "hint-list", missedBy: "copilot", files: plainWith("argument-hint: [a]")},
	{name: "hint-two-lists", missedBy: "opencode copilot cline cn pi", files: plainWith("argument-hint: [a] [b]")},

	{name: "in-category", missedBy: "claude gemini qwen cline cn", files: map[string]string{"group/NAME/SKILL.md": plain}},
	{name: "in-two-categories", missedBy: "claude gemini qwen cline cn", files: map[string]string{"group/sub/NAME/SKILL.md": plain}},
	{name: "outer", files: map[string]string{"NAME/SKILL.md": plain, "NAME/inner/SKILL.md": strings.ReplaceAll(plain, "NAME", "inner")}},
	{name: "dot-file", files: map[string]string{"NAME/SKILL.md": plain, "NAME/.settings": "x", ".DS_Store": "x"}},
	{
		name: "linked-file", missedBy: "codex",
		files: map[string]string{"NAME/real.md": plain}, links: map[string]string{"NAME/SKILL.md": "real.md"},
	},
	{
		name: "linked-folder", missedBy: "cn",
		files: map[string]string{"../elsewhere/NAME/SKILL.md": plain}, links: map[string]string{"NAME": "../elsewhere/NAME"},
	},
}

// Claude Code lists a skill by its folder; the others, by the name inside.
var allButClaude = strings.TrimPrefix(all, "claude ")

func (f fixture) lastWord() string { return "last-word-of-" + f.name + "." }

func (f fixture) hasLastWord() bool {
	for _, text := range f.files {
		if strings.Contains(text, "END") {
			return true
		}
	}
	return false
}

// place writes fixtures into a skills folder.
func place(t *testing.T, s *sandbox.Sandbox, dir string, fixtures ...fixture) {
	t.Helper()
	for _, f := range fixtures {
		fill := strings.NewReplacer("NAME", f.name, "END", f.lastWord()).Replace
		for path, text := range f.files {
			s.Write(filepath.Join(dir, fill(path)), fill(text))
		}
		for path, target := range f.links {
			if err := os.Symlink(fill(target), filepath.Join(s.Mkdir(dir), fill(path))); err != nil {
				t.Fatal(err)
			}
		}
	}
}
