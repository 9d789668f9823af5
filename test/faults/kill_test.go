//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// TestSignals kills the ordinary build at random moments, with all its workers running.
func TestSignals(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		signal   syscall.Signal
		all, few int
	}{{syscall.SIGKILL, 250, 6}, {syscall.SIGINT, 25, 2}} {
		for _, job := range []string{"first-install", "update"} {
			t.Run(fmt.Sprint(c.signal, "/", job), func(t *testing.T) {
				t.Parallel()
				h := newHome(t)
				h.writeMany(1)
				if job == "update" {
					h.Run("apply")
					h.Write(".claude/skills/skill-7/mine.txt", "USER-addition;")
					h.writeMany(2)
				}
				h.signalAtRandom(c.signal, len(sample(t, c.all, c.few)))
			})
		}
	}
}

func (h *home) writeMany(version int) {
	h.Write(library+"/profiles/default.yaml", "tools: [claude-code, codex]\n")
	for i := range 25 {
		name := fmt.Sprint("skill-", i)
		h.Write(library+"/skills/"+name+"/SKILL.md", skillText(name, "", fmt.Sprint(version)))
		h.Write(library+"/skills/"+name+"/kept.md", fmt.Sprint(version))
		h.Write(fmt.Sprintf("%s/skills/%s/refs/%d.md", library, name, version), name)
	}
}

func (h *home) signalAtRandom(signal syscall.Signal, times int) {
	saved, before := h.Snapshot("."), h.visible()
	start := time.Now()
	h.Run("apply")
	span, after := time.Since(start), h.visible()
	random := rand.New(rand.NewPCG(1, uint64(signal)))
	partly := 0
	for killed, tries := 0, 0; killed < times; tries++ {
		if tries > 20*times {
			h.t.Fatalf("only %d of %d runs lasted until their signal", killed, tries)
		}
		h.restore(saved)
		cmd := h.Command("apply")
		h.must(cmd.Start())
		delay := time.Duration(random.Int64N(int64(span)))
		if tries%2 == 0 {
			time.Sleep(delay)
		} else {
			// The swaps take a small part of a run, so every other signal is aimed at them.
			delay = spinUntilChanged(h.Path(fmt.Sprint(".claude/skills/skill-", random.IntN(25))), span)
		}
		_ = cmd.Process.Signal(signal) // It may have ended.
		if cmd.Wait() == nil {
			span = span * 19 / 20
			continue
		}
		killed, span = killed+1, span*101/100
		when := fmt.Sprint(signal, " after ", delay)
		h.requireWhole(when, before, after, false)
		if halfway(before, after, h.visible()) {
			partly++
		}
		h.Run("apply")
		h.requireSame(when+": after the next run", after, h.visible())
		h.requireTidy(when)
		if killed%5 == 0 {
			for range len(h.history()) - countRuns(saved) {
				h.Run("undo")
			}
			h.requireSame(when+": after undoing it all", before, h.visible())
		}
	}
	h.t.Logf("%d signals, %d with some skills swapped and some not", times, partly)
}

// spinUntilChanged returns how long it took for something else to stand at a path.
func spinUntilChanged(path string, most time.Duration) time.Duration {
	start := time.Now()
	first, _ := os.Lstat(path) // It is nil before a first install.
	for time.Since(start) < most {
		if now, err := os.Lstat(path); err == nil && (first == nil || !os.SameFile(first, now)) {
			break
		}
	}
	return time.Since(start)
}

func halfway(before, after, now sandbox.Tree) bool {
	old, wanted, changed := units(before), units(after), 0
	for unit, files := range units(now) {
		if len(files.Diff(old[unit])) > 0 && len(files.Diff(wanted[unit])) == 0 {
			changed++
		}
	}
	return changed > 0 && len(after.Diff(now)) > 0
}

func countRuns(home sandbox.Tree) int {
	if _, applied := home[stateDir+"/record.tsv"]; applied {
		return 1
	}
	return 0
}

// A tool or the user may fill the place of a skill that a killed command had just set aside.
func TestPlaceTakenBetweenTwoRenames(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.lacks = "exchange"
	h.outdate()
	before := h.visible()
	h.Wait(h.faulty(fmt.Sprint("kill ", h.stepOf("rename", ".claude/skills/alpha", "apply")), "apply"))
	h.must(os.Mkdir(h.Path(".claude/skills/alpha"), 0o755))
	h.requireFailure(h.Try("apply"), "what it held before is in")
	h.Run("apply")
	h.requireKept("after recovery", before)
	h.requireTidy("after recovery")
	h.Run("undo")
	h.Run("undo")
	h.requireKept("after undo", before)
}
