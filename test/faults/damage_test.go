//go:build unix

package faults

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

var damages = map[string]func(h *home, path string){
	"deleted":   func(h *home, path string) { h.must(os.Remove(path)) },
	"emptied":   func(h *home, path string) { h.Write(path, "") },
	"cut-short": func(h *home, path string) { h.Write(path, h.Read(path)[:len(h.Read(path))/2]) },
	"zeroed":    func(h *home, path string) { h.Write(path, strings.Repeat("\x00", len(h.Read(path)))) },
	"other":     func(h *home, path string) { h.Write(path, "{}\n") },
}

func (h *home) requireFailure(result sandbox.Result, message string) {
	h.t.Helper()
	if result.Code != 1 || !strings.Contains(result.Stdout+result.Stderr, message) {
		h.t.Fatalf("want exit code 1 and %q, got %s", message, result)
	}
}

// Each file is damaged at the worst moment: a kill has left the user's folder in staging, with no backup yet.
func TestDamagedState(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"record": stateDir + "/record.tsv", "ledger": stateDir + "/ledger.json", "cache": cacheDir + "/*",
		"journal": stateDir + "/history/*2/*.pending", "run": stateDir + "/history/*2/run.json", "open": stateDir + "/history/*2/open",
	}
	for name, pattern := range files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			h.obstruct()
			saved, before := h.Snapshot("."), h.visible()
			kill := fmt.Sprint("kill ", h.stepOf("exchange", ".claude/skills/new", "apply", "--force")+1)
			for damage, inflict := range damages {
				h.t.Log(damage)
				h.restore(saved)
				h.Wait(h.faulty(kill, "apply", "--force"))
				paths, _ := filepath.Glob(h.Path(pattern))
				if len(paths) == 0 {
					t.Fatalf("there is no %s", pattern)
				}
				for _, path := range paths {
					inflict(h, path)
				}
				h.followAdvice()
				h.requireKept(damage, before)
			}
		})
	}
}

var advice = regexp.MustCompile(`move (\S+) away`)

// followAdvice does what an error says, after which apply must work. What is moved away goes among the backups.
func (h *home) followAdvice() {
	var failure struct {
		Error struct{ Path, Hint string }
	}
	result := h.Try("apply", "--force", "--json")
	if result.Code != 0 {
		h.must(json.Unmarshal([]byte(result.Stdout), &failure))
		said := advice.FindStringSubmatch(failure.Error.Hint)
		if said == nil {
			h.t.Fatalf("no way out: %s", result)
		}
		if said[1] == "it" {
			said[1] = failure.Error.Path
		}
		h.must(os.Rename(said[1], h.Mkdir(stateDir+"/backups")+"/moved"))
		h.Run("apply", "--force")
	}
	h.Run("apply", "--check")
	h.Run("remove", "--all")
}

func TestLostRecordDeletesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.outdate()
	h.must(os.RemoveAll(h.Path(stateDir)))
	before := h.visible()
	h.Run("remove", "--all")
	h.requireSame("remove --all", before, h.visible())
	h.requireFailure(h.Try("apply"), "did not write")
	for _, change := range before.Diff(h.visible()) {
		if strings.HasPrefix(change, "removed") {
			t.Error("apply", change)
		}
	}
}

func TestDamagedHistoryUndoesNothing(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.outdate()
	h.Run("apply")
	before := h.visible()
	h.must(os.Rename(h.history()[1]+"/old", h.Root+"/old"))
	h.requireFailure(h.Try("undo"), "this backup is gone")
	damages["cut-short"](h, h.history()[1]+"/0001.done")
	h.requireFailure(h.Try("undo"), "the undo history is damaged")
	h.requireSame("undo", before, h.visible())
	h.Run("remove", "--all")
}

func TestDeletedBackupsDoNotStopRemoval(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	scenarioUndo.prepare(h)
	h.Run("remove", "new", "--tools", "codex")
	h.must(os.RemoveAll(h.Path(stateDir + "/backups")))
	if result := h.Run("remove", "--all", "--json"); !strings.Contains(result.Stdout, "its backup was deleted") {
		t.Fatal(result)
	}
	h.Run("undo")
	h.Run("remove", "--all")
	if left := h.Snapshot(".claude/skills/new"); len(left) > 0 {
		t.Fatal("left:", left)
	}
}
