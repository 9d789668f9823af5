package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// job is one row of the commands table. Its machine has the workload applied to five tools.
type job struct {
	label   string
	measure func(b *bench, m *machine) string
}

var jobs = []job{
	reading("list-skills", "list-skills", "SKILL"),
	reading("status", "status", "claude-code"),
	reading("why", "why SKILL", "SKILL"),
	reading("budget", "budget", "claude-code"),
	reading("doctor", "doctor", ""),
	reading("validate", "validate", "skills"),
	reading("search", "search SKILL", "SKILL"),
	{"apply --preview, first", previewFirst},
	{"apply --preview, one edit", previewEdit},
	{"undo of one edit", undoEdit},
	{"undo of a first apply", undoFirst},
	{"apply to all tools, first", allToolsFirst},
	{"apply to all tools, unchanged", allToolsUnchanged},
	{"commit of one skill with the hook (without)", commitWithHook},
	{"sync, unchanged (git status, git fetch and apply)", syncUnchanged},
	{"import (cp -r)", importTree},
	{"export as a zip", exportZip},
	{"watch, from a save to five tools", watchLatency},
	{"MCP search_skills, one query", mcpSearch},
	{"ui, the overview page", uiOverview},
}

// otherCommands times everything else, on generated skills.
func (b *bench) otherCommands() {
	sizes := slices.DeleteFunc(slices.Clone(b.sizes), func(size string) bool { return size == "corpus" })
	head := []string{"Command"}
	var shared []*machine
	for _, size := range sizes {
		head = append(head, size+" skills")
		shared = append(shared, b.newRepository(b.newWorkload(size)))
	}
	b.homes = nil // they last for the whole table
	startTable("Other commands, in ms (and what they are compared with)", head...)
	for _, j := range jobs {
		if len(b.commands) > 0 && !slices.ContainsFunc(b.commands, func(word string) bool { return strings.Contains(j.label, word) }) {
			continue
		}
		cells := []string{j.label}
		for _, m := range shared {
			m.run("apply")
			cells = append(cells, j.measure(b, m))
			b.sweep()
		}
		row(cells...)
	}
}

// newRepository makes the workload a committed and tagged library with a remote, applied to five tools.
func (b *bench) newRepository(w *workload) *machine {
	m := b.newMachine(ours, w)
	check(m.home.AddProgram(m.path))
	remote := filepath.Join(m.home.Root, "remote.git")
	m.run("init")
	must(execute(m.home, "git", "init", "--bare", remote))
	m.git("add", "--all")
	m.git("commit", "--no-verify", "-m", "Start")
	m.git("tag", "v1.0.0")
	m.git("remote", "add", "origin", remote)
	m.git("push", "--set-upstream", "origin", "HEAD")
	must(m.install())
	return m
}

func (m *machine) run(args ...string) sample { return must(timed(m.home, m.path, args...)) }

func (m *machine) git(args ...string) sample {
	return must(timed(m.home, "git", append([]string{"-C", m.library}, args...)...))
}

// says returns how long a run took, provided that its output holds the text.
func (s sample) says(text string) time.Duration {
	if !strings.Contains(s.output, text) {
		check(fmt.Errorf("%q is not in the output:\n%.2000s", text, s.output))
	}
	return s.took
}

func alone(runs int, run func() time.Duration) string { return millis(interleave(runs, nil, run)[0]) }

// beside measures a command and the plain way of doing the same.
func beside(runs int, run, plain func() time.Duration) string {
	medians := interleave(runs, nil, run, plain)
	return fmt.Sprintf("%s (%s; %.1fx)", millis(medians[0]), millis(medians[1]), float64(medians[0])/float64(medians[1]))
}

// reading times a command that changes nothing. SKILL stands for a skill's name.
func reading(label, args, want string) job {
	return job{label, func(b *bench, m *machine) string {
		fill := strings.NewReplacer("SKILL", m.edited()).Replace
		return alone(b.runs, func() time.Duration { return m.run(strings.Fields(fill(args))...).says(fill(want)) })
	}}
}

func previewFirst(b *bench, m *machine) string {
	empty := b.newMachine(ours, m.workload)
	return alone(b.runs, func() time.Duration { return empty.run(append(empty.args, "--preview")...).says("SKILL.md") })
}

func previewEdit(b *bench, m *machine) string {
	line := m.edit()
	return alone(b.runs, func() time.Duration { return m.run("apply", "--preview").says(line) })
}

func undoEdit(b *bench, m *machine) string {
	return alone(b.runs, func() time.Duration {
		line := m.edit()
		m.run("apply")
		took := m.run("undo").took
		if m.toolsHold(line) {
			check(fmt.Errorf("undo left %q in the tools", line))
		}
		return took
	})
}

// toolsHold reports whether each tool's copy of the edited skill has the line.
func (m *machine) toolsHold(line string) bool {
	for _, t := range m.tools {
		content, err := os.ReadFile(filepath.Join(m.home.Path(t.folder), m.edited(), "SKILL.md"))
		if err != nil || !strings.Contains(string(content), line) {
			return false
		}
	}
	return true
}

func undoFirst(b *bench, m *machine) string {
	return alone(b.heavyRuns(), func() time.Duration {
		fresh := b.newMachine(ours, m.workload)
		fresh.run(fresh.args...)
		took := fresh.run("undo").took
		if left := must(os.ReadDir(fresh.home.Path(fresh.tools[0].folder))); len(left) > 0 {
			check(fmt.Errorf("undo left %d skills", len(left)))
		}
		return took
	})
}

// withAllTools returns a new machine whose arguments name every tool that has a user-level location.
func (b *bench) withAllTools(w *workload) *machine {
	m := b.newMachine(ours, w)
	var table struct{ Tools []struct{ ID, Path string } }
	check(json.Unmarshal([]byte(m.run("list-tools", "--json").output), &table))
	var all []string
	for _, t := range table.Tools {
		if t.Path != "" {
			all = append(all, t.ID)
		}
	}
	m.args = []string{"apply", "--tools", strings.Join(all, ",")}
	return m
}

// allToolsFirst is one run: it writes about 70 copies of the library.
func allToolsFirst(b *bench, m *machine) string {
	all := b.withAllTools(m.workload)
	took := all.run(all.args...).took
	all.run("apply", "--check")
	return millis(took)
}

func allToolsUnchanged(b *bench, m *machine) string {
	all := b.withAllTools(m.workload)
	all.run(all.args...)
	return alone(b.runs, func() time.Duration { return all.run("apply").took })
}
