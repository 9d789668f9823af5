//go:build unix

package faults

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const lateText = "USER-late;"

// lateEdits are things that a user does while a command runs, and the file that each writes.
var lateEdits = []struct {
	name, file string
	// replace saves as editors do, by renaming a new file over the old one.
	replace bool
}{
	{name: "edit-copy", file: ".claude/skills/alpha/SKILL.md"},
	{name: "add-file", file: ".claude/skills/alpha/late.txt"},
	{name: "append-to-own-file", file: ".claude/skills/alpha/refs/mine.txt"},
	{name: "replace-own-file", file: ".claude/skills/alpha/refs/mine.txt", replace: true},
	{name: "edit-copy-being-removed", file: ".claude/skills/old/SKILL.md"},
	{name: "take-new-place", file: ".claude/skills/new/SKILL.md"},
	{name: "edit-rule", file: ".claude/rules/rule.md"},
	{name: "edit-shared-file", file: ".codex/AGENTS.md", replace: true},
}

func TestEditAtEveryStep(t *testing.T) {
	t.Parallel()
	for _, system := range []string{"exchange", "two-renames"} {
		for _, edit := range lateEdits {
			t.Run(system+"/"+edit.name, func(t *testing.T) {
				t.Parallel()
				h := newHome(t)
				h.lacks = systems[system]
				h.outdate()
				saved, before := h.Snapshot("."), h.visible()
				h.restore(saved)
				steps := h.steps("apply")
				trials := sample(t, len(steps), 2)
				// The last moment before each swap is the one that matters most.
				for i, step := range steps {
					if _, path, _ := strings.Cut(step, " "); !everything && strings.HasPrefix(h.Path(edit.file), path) && !strings.HasPrefix(step, "mkdir") {
						trials = append(trials, i+1)
					}
				}
				for _, step := range trials {
					h.restore(saved)
					result := h.pausing(step, func(*os.Process) { h.writeLate(edit.file, edit.replace) }, "apply")
					when := fmt.Sprintf("step %d (%s)", step, steps[step-1])
					for range 2 {
						if now, _ := os.ReadFile(h.Path(edit.file)); !strings.Contains(string(now), lateText) {
							t.Fatalf("%s: the edit is gone: %s", when, result)
						}
						h.requireKept(when, before)
						result = h.Try("apply")
					}
					h.requireTidy(when)
				}
				t.Logf("%d trials", len(trials))
			})
		}
	}
}

func (h *home) writeLate(name string, replace bool) {
	old, _ := os.ReadFile(h.Path(name)) // It may be new.
	if !replace {
		h.Write(name, lateText+"\n"+string(old))
		return
	}
	h.Write(name+"~", lateText+"\n"+string(old))
	h.must(os.Rename(h.Path(name+"~"), h.Path(name)))
}

func TestEightCommandsAtOnce(t *testing.T) {
	t.Parallel()
	commands := [][]string{{"apply"}, {"apply"}, {"apply", "--link"}, {"remove", "alpha"}, {"apply", "alpha"}, {"remove", "--all"}, {"status"}, {"apply", "--force"}}
	rounds := sample(t, 25, 2)
	for range rounds {
		h := newHome(t)
		h.furnish()
		before := h.visible()
		results := make([]sandbox.Result, len(commands))
		var all sync.WaitGroup
		for i, args := range commands {
			cmd := h.Command(args...)
			all.Go(func() { results[i] = h.Wait(cmd) })
		}
		all.Wait()
		for i, result := range results {
			if result.Code != 0 && commands[i][0] != "status" {
				t.Fatalf("%v: %s", commands[i], result)
			}
		}
		h.requireTidy("after eight commands")
		for range h.history() {
			h.Run("undo")
		}
		h.requireSame("after undoing them", before, h.visible())
	}
	t.Logf("%d rounds", len(rounds))
}

func TestSecondWriterNamesTheFirst(t *testing.T) {
	if !everything {
		t.Skip("waits ten seconds; runs with SKILLS_MANAGER_FAULTS=all")
	}
	t.Parallel()
	h := newHome(t)
	h.furnish()
	first := h.pausing(h.stepOf("rename", ".claude/skills/alpha", "apply"), func(p *os.Process) {
		h.requireFailure(h.Try("remove", "--all"), fmt.Sprintf("`skills-manager apply` (process %d)", p.Pid))
	}, "apply")
	if first.Code != 0 {
		t.Fatal(first)
	}
}
