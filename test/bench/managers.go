package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const product = "skills-manager"

type tool struct{ id, folder string }

// No tool of a set reads another's folder, so every manager writes each skill once per tool.
var (
	copyTools = []tool{
		{"claude-code", ".claude/skills"}, {"kiro-cli", ".kiro/skills"}, {"continue", ".continue/skills"},
		{"trae", ".trae/skills"}, {"codebuddy", ".codebuddy/skills"},
	}
	// The largest such set among the tools known to follow links.
	linkTools = []tool{
		{"claude-code", ".claude/skills"}, {"codex", ".agents/skills"}, {"eca", ".config/eca/skills"}, {"letta", ".letta/skills"},
	}
)

func ids(tools []tool) []string {
	var ids []string
	for _, t := range tools {
		ids = append(ids, t.id)
	}
	return ids
}

// manager is one program in one mode.
type manager struct {
	column, program string
	tools           []tool
	links, node     bool
	// prepare configures a new home, and returns the arguments that install the workload.
	prepare func(m manager, home *sandbox.Home, w *workload) []string
}

var (
	ours           = manager{column: product, program: product, tools: copyTools, prepare: prepareOurs}
	skillshareCopy = manager{column: "skillshare, copies", program: "skillshare", tools: copyTools, prepare: prepareSkillshare}
	skillshareLink = manager{column: "skillshare, links", program: "skillshare", tools: copyTools, links: true, prepare: prepareSkillshare}
	vercelSkills   = manager{column: "skills", program: "skills", tools: copyTools, node: true, prepare: prepareSkills}
	// It writes no skills for Trae or CodeBuddy.
	rulesync = manager{column: "rulesync, 3 tools", program: "rulesync", tools: copyTools[:3], node: true, prepare: prepareRulesync}
)

func (m manager) linking() manager {
	m.tools, m.links = linkTools, true
	return m
}

func prepareOurs(m manager, home *sandbox.Home, w *workload) []string {
	home.Setenv("SKILLS_MANAGER_HOME", w.library)
	args := []string{"apply", "--tools", strings.Join(ids(m.tools), ",")}
	if m.links {
		args = append(args, "--link")
	}
	return args
}

func prepareSkillshare(m manager, home *sandbox.Home, w *workload) []string {
	mode := "copy"
	if m.links {
		mode = "merge"
	}
	config := fmt.Sprintf("source: %q\nmode: %s\ntargets:\n", w.skills(), mode)
	for _, t := range m.tools {
		config += fmt.Sprintf("  %s: {skills: {path: %q}}\n", t.id, home.Path(t.folder))
	}
	check(sandbox.WriteFile(home.Path(".config/skillshare/config.yaml"), config))
	return []string{"sync", "-g"}
}

func prepareSkills(m manager, _ *sandbox.Home, w *workload) []string {
	return append([]string{"add", w.skills(), "-g", "-y", "-s", "*", "--copy", "-a"}, ids(m.tools)...)
}

func prepareRulesync(m manager, home *sandbox.Home, w *workload) []string {
	check(os.Symlink(w.library, home.Path(".rulesync")))
	targets := strings.ReplaceAll(strings.Join(ids(m.tools), ","), "claude-code", "claudecode")
	return []string{"generate", "-g", "-f", "skills", "-t", targets}
}

func versionArg(program string) string {
	if program == product {
		return "version"
	}
	return "--version"
}

// machine is a home in which one manager installs one workload.
type machine struct {
	manager
	*workload
	home *sandbox.Home
	path string // of the manager's program
	args []string
}

func (b *bench) newMachine(m manager, w *workload) *machine {
	home := b.newHome()
	for _, t := range m.tools {
		check(os.MkdirAll(home.Path(t.folder), 0o755))
	}
	return &machine{m, w, home, b.programs[m.program], m.prepare(m, home, w)}
}

// install times one run and checks its result.
func (m *machine) install() (sample, error) {
	s, err := timed(m.home, m.path, m.args...)
	if err != nil {
		return s, err
	}
	return s, m.verifyInstalled()
}

func (m *machine) verifyInstalled() error {
	var folders []string
	for _, t := range m.tools {
		folders = append(folders, m.home.Path(t.folder))
	}
	return m.verify(m.links, folders...)
}
