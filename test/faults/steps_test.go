//go:build unix

package faults

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// systems maps a name to the operations that it lacks. Windows has no exchange, and FAT no hard links either.
var systems = map[string]string{"exchange": "", "two-renames": "exchange", "no-hard-links": "exchange link"}

func TestFaultAtEveryStep(t *testing.T) {
	t.Parallel()
	for system, lacks := range systems {
		for _, sc := range scenarios {
			if system == "no-hard-links" && sc.name != scenarioUpdate.name {
				continue
			}
			t.Run(system+"/"+sc.name, func(t *testing.T) {
				t.Parallel()
				h := newHome(t)
				h.lacks = lacks
				h.sweep(sc)
			})
		}
	}
}

// course is how a scenario goes when nothing fails.
type course struct {
	scenario
	saved sandbox.Tree
	// givenBack is the home after a `remove --all` that follows the command.
	before, after, givenBack sandbox.Tree
	history                  []string
}

// sweep fails each step, fills the disk at each step and dies at each step.
func (h *home) sweep(sc scenario) {
	sc.prepare(h)
	c := course{scenario: sc, saved: h.Snapshot("."), before: h.visible(), history: h.history()}
	h.restore(c.saved)
	steps := h.steps(sc.args...)
	c.after = h.visible()
	h.Run("remove", "--all", "--force")
	c.givenBack = h.visible()
	kinds := []string{"fail", "full", "kill"}
	trials := sample(h.t, len(steps)*len(kinds), 6)
	for _, trial := range trials {
		step := (trial-1)/len(kinds) + 1
		h.restore(c.saved)
		h.trial(c, fmt.Sprint(kinds[(trial-1)%len(kinds)], " ", step), steps[step-1])
	}
	h.t.Logf("%d steps, %d trials", len(steps), len(trials))
}

func (h *home) trial(c course, fault, step string) {
	when := fault + " (" + step + ")"
	result := h.Wait(h.faulty(fault, c.args...))
	if !strings.Contains(result.Stderr, "fault: ") || result.Code > 1 {
		h.t.Fatalf("%s: %s", when, result)
	}
	if result.Code == 0 {
		h.requireSame(when+": success was reported", c.after, h.visible())
	}
	// Between two renames a skill is away, and only a later step can bring it back.
	h.requireWhole(when, c.before, c.after, h.lacks != "" && !strings.HasPrefix(fault, "fail"))

	undoing := c.args[0] == "undo"
	if undoing && !slices.Contains(h.history(), c.history[len(c.history)-1]) {
		// That undo was complete. Any command that takes the lock tidies up.
		h.Try("remove", "no-such-skill")
	} else if again := h.Wait(h.faulty("", c.args...)); again.Code != 0 {
		h.t.Fatalf("%s: the next run: %s", when, again)
	}
	h.requireSame(when+": after the next run", c.after, h.visible())
	h.requireTidy(when)
	h.requireKept(when, c.before)

	h.Run("remove", "--all", "--force")
	h.requireSame(when+": after remove --all", c.givenBack, h.visible())
	if undoing {
		return
	}
	for range len(h.history()) - len(c.history) {
		if undone := h.Try("undo"); undone.Code != 0 {
			h.t.Fatalf("%s: undo: %s", when, undone)
		}
	}
	h.requireSame(when+": after undoing it all", c.before, h.visible())
}

// units splits a tree into what a tool loads as one: a skill's folder, a file, or a section of one.
func units(tree sandbox.Tree) map[string]sandbox.Tree {
	found := map[string]sandbox.Tree{}
	for name, entry := range tree {
		unit := name
		for _, dir := range skillDirs {
			if rest, inside := strings.CutPrefix(name, dir+"/"); inside {
				first, _, _ := strings.Cut(rest, "/")
				unit = dir + "/" + first
			}
		}
		if entry.Mode.IsDir() {
			continue
		}
		for i, section := range strings.Split(entry.Content, "<!-- skills-manager:") {
			key := unit
			if marker, _, _ := strings.Cut(section, "\n"); i > 0 {
				key, section = unit+" "+marker, strings.TrimSpace(section)
			}
			if found[key] == nil {
				found[key] = sandbox.Tree{}
			}
			found[key][name] = sandbox.Entry{Mode: entry.Mode, Content: section}
		}
	}
	return found
}

// requireWhole finds each skill and file wholly as before or wholly as after, and nothing else in any tool's sight.
func (h *home) requireWhole(when string, before, after sandbox.Tree, mayBeAway bool) {
	h.t.Helper()
	tree := h.visible()
	// On another file system, staging is in a hidden folder beside the tool's, or in it if that is the mount point.
	maps.DeleteFunc(tree, func(name string, _ sandbox.Entry) bool {
		dir, _, staged := strings.Cut("./"+name, "/.skills-manager-staging-")
		dir = strings.TrimPrefix(dir, "./")
		scanned := slices.Contains(skillDirs, dir) || dir == ".claude/rules"
		return staged && len(h.mounts) > 0 && (!scanned || slices.Contains(h.mounts, dir))
	})
	old, wanted, now := units(before), units(after), units(tree)
	for _, set := range []map[string]sandbox.Tree{old, now} {
		for unit := range set {
			if !maps.Equal(now[unit], old[unit]) && !maps.Equal(now[unit], wanted[unit]) && (now[unit] != nil || !mayBeAway) {
				h.t.Fatalf("%s: %s is torn: %q", when, unit, wanted[unit].Diff(now[unit]))
			}
		}
	}
}
