package disk

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFileOrLinkThatBecameAFolderComesBack(t *testing.T) {
	for _, kind := range []Kind{File, Link} {
		t.Run(string(kind), func(t *testing.T) {
			home, state := tree.Real(t.TempDir()), t.TempDir()
			scope, place := Scope{Root: home, RecordPath: filepath.Join(state, "record")}, filepath.Join(home, "skills")
			must(t, sandbox.WriteFile(filepath.Join(home, "source/a/SKILL.md"), "same"))
			if kind == File {
				must(t, sandbox.WriteFile(place, "mine"))
			} else if err := os.Symlink("source", place); err != nil {
				t.Skip(err)
			}
			// command runs a body as one command, and returns the home afterwards.
			command := func(body func(*Tx, *Record) []Change) sandbox.Tree {
				tx, err := Begin(state, scope, "test")
				must(t, err)
				record, err := LoadRecord(scope)
				must(t, err)
				for _, c := range body(tx, record) {
					if c.Err != nil || c.Action == Conflict {
						t.Fatalf("%s: %v %s", c.Path, c.Err, c.Reason)
					}
				}
				must(t, tx.Close())
				after, err := sandbox.ReadTree(home)
				must(t, err)
				return after
			}
			item := &Item{Key: Key{Path: filepath.Join(place, "a")}, Kind: Folder, Skill: "a", Content: NewContent(tree.Of(tree.NewFile("SKILL.md", []byte("same"))))}
			before := command(func(*Tx, *Record) []Change { return nil })
			imported := command(func(tx *Tx, record *Record) []Change {
				changes := []Change{TakeOver(place), Compare(nil, item, State{})}
				must(t, tx.Run(record, changes[:1]))
				must(t, tx.Run(record, changes[1:]))
				return changes
			})
			givenBack := command(func(tx *Tx, record *Record) []Change {
				ledger, err := LoadLedger(state)
				must(t, err)
				back, err := GiveBack(ledger.Originals[0], nil, NewInspector(tree.Exact, nil))
				must(t, err)
				changes := []Change{{Action: Remove, Key: item.Key, Before: item}, back}
				Order(changes)
				must(t, tx.Run(record, changes))
				return changes
			})
			undo := func(tx *Tx, record *Record) []Change {
				run, err := LastRun(state, "")
				must(t, err)
				changes, err := run.Reversal()
				must(t, err)
				must(t, tx.Undo(run, record, changes))
				return changes
			}
			for i, changes := range [][]string{before.Diff(givenBack), imported.Diff(command(undo)), before.Diff(command(undo))} {
				if len(changes) > 0 {
					t.Errorf("comparison %d: %q", i, changes)
				}
			}
		})
	}
}
