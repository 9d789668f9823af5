package property

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const movesPerSequence = 30

func TestSequences(t *testing.T) {
	seeds, err := strconv.Atoi(os.Getenv("SKILLS_MANAGER_SEEDS"))
	if err != nil {
		seeds = 6
	}
	for _, l := range layouts {
		for seed := range uint64(seeds) {
			t.Run(fmt.Sprint(l.name, "-", seed), func(t *testing.T) {
				t.Parallel()
				w := newWorld(t, l, seed)
				moves := []func(){w.editLibrary, w.editLibrary, w.apply, w.apply, w.apply, w.remove, w.undo}
				// In one sequence of three the user keeps out of the tools, so the end must equal the start.
				if seed%3 > 0 {
					moves = append(moves, w.addOwn, w.addInside, w.addInside, w.editFile, w.editShared, w.deleteSomething)
				}
				for range movesPerSequence {
					pick(w, moves)()
				}
				w.giveBack()
			})
		}
	}
}

func (w *world) sometimes(oneIn int, args ...string) []string {
	if w.IntN(oneIn) > 0 {
		return nil
	}
	return args
}

func (w *world) apply() {
	args := slices.Concat([]string{"apply"}, w.sometimes(4, pick(w, skillNames)), w.sometimes(5, "--tools", pick(w, w.tools)), w.sometimes(3, "--force"))
	if w.flags == nil {
		args = append(args, w.sometimes(4, "--link")...)
	}
	w.change(args...)
	before := w.Snapshot(".", ".cache")
	if again := w.run(args...); len(again.Changes) > 0 {
		w.t.Fatalf("a second apply made changes: %+v", again.Changes)
	}
	w.same("a second apply", before, w.Snapshot(".", ".cache"))
	if w.IntN(5) == 0 {
		w.undo()
	}
}

func (w *world) remove() {
	what := pick(w, []string{"--all", pick(w, skillNames), pick(w, skillNames)})
	w.change(slices.Concat([]string{"remove", what}, w.sometimes(3, "--tools", pick(w, w.tools)), w.sometimes(3, "--force"))...)
	if w.IntN(2) == 0 {
		w.undo()
	}
}

func (w *world) undo() {
	before, steps := w.visible(), w.steps
	result := w.change(append([]string{"undo"}, w.sometimes(3, "--force")...)...)
	if result.code != 0 {
		w.same("an undo that was refused", before, w.visible())
	}
	if len(steps) == 0 || len(steps[len(steps)-1].after.Diff(before)) > 0 {
		return
	}
	if result.code != 0 {
		w.t.Fatalf("undo was refused though nothing had changed: %+v", result)
	}
	w.same("undo", leaves(steps[len(steps)-1].before), leaves(w.visible()))
}

// giveBack requires that nothing of ours stays, and that all is back that the user has not changed.
func (w *world) giveBack() {
	if result := w.change("remove", "--all", "--force"); result.code != 0 {
		w.t.Fatalf("remove --all failed: %+v", result)
	}
	now := w.visible()
	if len(w.touched) == 0 {
		w.same("remove --all", w.initial, now)
	}
	for _, change := range leaves(w.initial).Diff(leaves(now)) {
		_, name, _ := strings.Cut(change, " ")
		touched := slices.ContainsFunc(w.touched, func(p string) bool { return strings.HasPrefix(name+"/", p+"/") })
		if !touched {
			w.t.Errorf("remove --all: %s\n%s", change, now[name].Content)
		}
	}
	for _, name := range w.shared {
		if strings.Contains(now[name].Content, libraryMark) {
			w.t.Errorf("remove --all left a skill in %s:\n%s", name, now[name].Content)
		}
	}
}

// outcome is the part of a result that a preview must foretell.
type outcome struct {
	Changes []struct {
		Action, Skill, Path, Kind string
		Tools                     []string
	}
	Problems []struct{ Path, Message string }
	Error    struct{ Message string }
	code     int
}

func (w *world) run(args ...string) outcome {
	w.t.Helper()
	result := w.Try(slices.Concat(args, w.flags, []string{"--json"})...)
	o := outcome{code: result.Code}
	if err := json.Unmarshal([]byte(result.Stdout), &o); err != nil || result.Code > 2 {
		w.t.Fatalf("%v: %v\n%s", args, err, result)
	}
	return o
}

// change previews a command, runs it, and checks what holds for every command.
func (w *world) change(args ...string) outcome {
	whole, before, history := w.Snapshot("."), w.visible(), w.historyLength()
	preview := w.run(append(slices.Clip(args), "--preview")...)
	w.same("a preview", whole, w.Snapshot("."))
	result := w.run(args...)
	w.t.Logf("run: %s: exit %d, %d changes, %d problems %s", strings.Join(args, " "), result.code, len(result.Changes), len(result.Problems), result.Error.Message)
	if !reflect.DeepEqual(preview, result) {
		w.t.Fatalf("the preview said\n%+v\nbut the run did\n%+v", preview, result)
	}
	after := w.visible()
	w.requireAnnounced(result, before, after)
	w.requireNothingLost(args, before, after)
	switch w.historyLength() - history {
	case 1:
		w.steps = append(w.steps, step{before, after})
	case -1:
		w.steps = w.steps[:len(w.steps)-1]
	}
	return result
}

func (w *world) requireAnnounced(result outcome, before, after sandbox.Tree) {
	for _, change := range leaves(before).Diff(leaves(after)) {
		_, name, _ := strings.Cut(change, " ")
		announced := false
		for _, c := range result.Changes {
			announced = announced || strings.HasPrefix(w.Path(name)+string(os.PathSeparator), c.Path+string(os.PathSeparator))
		}
		if !announced {
			w.t.Fatalf("%s, which the result does not mention: %+v", change, result)
		}
	}
}

// requireNothingLost finds each of the user's texts where it was or, after --force or undo, in a lasting backup.
func (w *world) requireNothingLost(args []string, before, after sandbox.Tree) {
	visible, backedUp := tokensIn(after), tokensIn(w.Snapshot(stateDir+"/backups"))
	for token := range w.tokens {
		if !visible[token] && !backedUp[token] {
			w.t.Fatalf("%s is lost; changes: %q", token, before.Diff(after))
		}
	}
	if slices.Contains(args, "--force") || args[0] == "undo" {
		return
	}
	for name, entry := range before {
		for _, token := range tokenPattern.FindAllString(entry.Content, -1) {
			if !strings.Contains(after[name].Content, token) {
				w.t.Fatalf("%s was taken out of %s without --force", token, name)
			}
		}
	}
}

func (w *world) same(what string, want, got sandbox.Tree) {
	w.t.Helper()
	changes := want.Diff(got)
	for _, change := range changes {
		_, name, _ := strings.Cut(change, " ")
		w.t.Errorf("%s: %s\nwant %v %.600q\ngot  %v %.600q", what, change, want[name].Mode, want[name].Content, got[name].Mode, got[name].Content)
	}
	if len(changes) > 0 {
		w.t.FailNow()
	}
}
