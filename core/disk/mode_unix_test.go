//go:build unix

package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestModesSurviveTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o077))
	root, state := tree.Real(t.TempDir()), t.TempDir()
	modes := map[string]fs.FileMode{"profile.yaml": 0o664, "skill": 0o775, "skill/mine": 0o750, "skill/mine/notes": 0o640}
	for _, name := range []string{"profile.yaml", "skill/SKILL.md", "skill/mine/notes"} {
		must(t, sandbox.WriteFile(filepath.Join(root, name), "old"))
	}
	for name, mode := range modes {
		must(t, os.Chmod(filepath.Join(root, name), mode))
	}
	changes := []Change{
		WriteFile(filepath.Join(root, "profile.yaml"), []byte("old"), []byte("new")),
		PutFolder(filepath.Join(root, "skill"), tree.Of(tree.NewFile("SKILL.md", []byte("old"))), tree.Of(tree.NewFile("SKILL.md", []byte("new")))),
	}
	scope := Scope{Root: root, RecordPath: filepath.Join(state, "record")}
	tx, err := Begin(state, scope, "test")
	must(t, err)
	must(t, tx.Run(&Record{Scope: scope}, changes))
	must(t, tx.Close())
	after, err := sandbox.ReadTree(root)
	must(t, err)
	if after["profile.yaml"].Content != "new" || after["skill/SKILL.md"].Content != "new" {
		t.Fatal(changes[0].Err, changes[1].Err)
	}
	for name, mode := range modes {
		if got := after[name].Mode.Perm(); got != mode {
			t.Errorf("%s has mode %o, not %o", name, got, mode)
		}
	}
}
