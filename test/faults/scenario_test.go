//go:build unix

package faults

import (
	"fmt"
	"os"
)

// scenario is a command and the home that it runs in.
type scenario struct {
	name    string
	prepare func(*home)
	args    []string
}

var (
	scenarioUpdate = scenario{"apply-changes", (*home).outdate, []string{"apply"}}
	scenarioForce  = scenario{"apply-force", (*home).obstruct, []string{"apply", "--force"}}
	scenarioUndo   = scenario{"undo", func(h *home) { h.obstruct(); h.Run("apply", "--force") }, []string{"undo"}}

	scenarios = []scenario{
		{"apply-first", (*home).furnish, []string{"apply"}},
		scenarioUpdate,
		scenarioForce,
		{"apply-link", (*home).outdate, []string{"apply", "--link"}},
		{"remove", (*home).outdate, []string{"remove", "alpha", "rule"}},
		{"remove-all", func(h *home) { h.obstruct(); h.Run("apply", "--force") }, []string{"remove", "--all"}},
		scenarioUndo,
		{"import", (*home).scatter, []string{"import", "--yes"}},
		{"import-peers", (*home).switchOver, []string{"import", "--yes", "--sections"}},
		{"update", (*home).fallBehind, []string{"update"}},
	}
)

// skillDirs are the folders that the tools of these scenarios scan.
var skillDirs = []string{".claude/skills", ".agents/skills", ".agents/skill-files", library + "/skills"}

func skillText(name, keys, body string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: Helps with %[1]s. Use when asked about it.\n%s---\n%s\n", name, keys, body)
}

func (h *home) writeSkills(version string) {
	h.Write(library+"/skills/alpha/SKILL.md", skillText("alpha", "", version))
	h.Write(library+"/skills/alpha/refs/a.md", version)
	h.Write(library+"/skills/rule/SKILL.md", skillText("rule", "activation: always\n", version))
}

// furnish makes a library that needs all four formats, and tools that hold the user's own things.
func (h *home) furnish() {
	h.Write(library+"/profiles/default.yaml", "tools: [claude-code, codex, aider]\n")
	h.writeSkills("one")
	h.Write(library+"/skills/old/SKILL.md", skillText("old", "", "one"))
	h.Write(".claude/skills/mine/SKILL.md", skillText("mine", "", "USER-own-skill;"))
	h.Write(".codex/AGENTS.md", "USER-instructions;\n")
	h.Write(".aider.conf.yml", "model: x # USER-settings;\n")
}

// outdate installs the library, and then changes, adds and deletes skills in it.
func (h *home) outdate() {
	h.furnish()
	h.Run("apply")
	h.Write(".claude/skills/alpha/refs/mine.txt", "USER-addition;")
	h.writeSkills("two")
	h.Write(library+"/skills/new/SKILL.md", skillText("new", "", "two"))
	h.must(os.RemoveAll(h.Path(library + "/skills/old")))
}

// obstruct is outdate with an edit and a stranger in the way, and a copy to adopt.
func (h *home) obstruct() {
	h.outdate()
	h.Write(".claude/skills/alpha/SKILL.md", skillText("alpha", "", "USER-edit;"))
	h.Write(".claude/skills/new/SKILL.md", skillText("new", "", "USER-stranger;"))
	h.Write(".agents/skills/new/SKILL.md", skillText("new", "", "two"))
}

// fallBehind adds a skill from a repository and patches it, and then the repository moves on.
func (h *home) fallBehind() {
	upstream := h.Mkdir(h.Root + "/upstream")
	publish := func(version string) {
		h.Write(upstream+"/skills/taken/SKILL.md", skillText("taken", "", version))
		h.Git(upstream, "add", ".")
		h.Git(upstream, "commit", "-m", version)
	}
	h.furnish()
	h.Git(upstream, "init")
	publish("one")
	h.Run("add", "file://"+upstream)
	h.Write(library+"/skills/taken/patch.md", "USER-patch;")
	h.Run("apply")
	publish("two")
}

// scatter leaves skills of the user's in two tools, one of them in both.
func (h *home) scatter() {
	h.furnish()
	h.Run("apply")
	h.Write(".agents/skills/mine/SKILL.md", h.Read(".claude/skills/mine/SKILL.md"))
	h.Write(".agents/skills/other/SKILL.md", skillText("other", "", "USER-other-skill;"))
	h.Write(".agents/skills/other/refs/a.md", "USER-reference;")
}

// switchOver leaves what needs a pin or an override: a skill from another manager, two of one name,
// a section, and a tool's folder that is a link to skillshare's source.
func (h *home) switchOver() {
	h.Write(library+"/profiles/default.yaml", "tools: [claude-code, codex, continue]\n")
	h.Write(".claude/skills/twin/SKILL.md", skillText("twin", "", "USER-one-twin;"))
	h.Write(".agents/skills/twin/SKILL.md", skillText("twin", "", "USER-other-twin;"))
	h.Write(".agents/skills/taken/SKILL.md", skillText("taken", "", "USER-taken;"))
	h.Write(".local/state/skills/.skill-lock.json", `{"skills": {"taken": {"source": "owner/repo", "sourceType": "github"}}}`)
	h.Write(".codex/AGENTS.md", "# Tone\n\nUSER-instructions;\n")
	h.Write(".config/skillshare/config.yaml", "targets: [continue]\n")
	h.Write(".config/skillshare/skills/shared/SKILL.md", skillText("shared", "", "USER-shared;"))
	h.must(os.Symlink(h.Path(".config/skillshare/skills"), h.Mkdir(".continue")+"/skills"))
}
