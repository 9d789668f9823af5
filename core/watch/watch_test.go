package watch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

type fixture struct {
	*testing.T
	dir     string
	watcher *Watcher
}

func start(t *testing.T, prepare func(fixture), roots ...string) fixture {
	t.Parallel()
	watcher, err := New(func(link, _ string) bool { return filepath.Base(link) != "refused" })
	f := fixture{t, t.TempDir(), watcher}
	f.must(err)
	t.Cleanup(func() { _ = watcher.Close() })
	prepare(f)
	for _, root := range roots {
		f.must(watcher.Watch(f.path(root)))
	}
	return f
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) write(name string) {
	f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	f.must(os.WriteFile(f.path(name), []byte(name), 0o644))
}

func (f fixture) rename(from, to string) { f.must(os.Rename(f.path(from), f.path(to))) }

func (f fixture) wait(limit time.Duration) error {
	ctx, cancel := context.WithTimeout(f.Context(), limit)
	defer cancel()
	return f.watcher.Wait(ctx)
}

// changed requires a change, and drains what trails it so that the next step starts clean.
func (f fixture) changed() {
	f.Helper()
	f.must(f.wait(time.Minute))
	for f.wait(4*quiet) == nil {
		continue
	}
}

func (f fixture) unchanged() {
	f.Helper()
	if err := f.wait(4 * quiet); !errors.Is(err, context.DeadlineExceeded) {
		f.Fatalf("woke up with %v", err)
	}
}

func TestSavesByRenameKeepBeingSeen(t *testing.T) {
	f := start(t, func(f fixture) { f.write("skills/a/SKILL.md"); f.write("config.yaml") }, "skills", "config.yaml")
	for _, name := range []string{"skills/a/SKILL.md", "config.yaml", "skills/a/SKILL.md", "config.yaml"} {
		f.write("saved")
		f.rename("saved", name)
		f.changed()
	}
}

func TestNewAndMovedFoldersAreWatched(t *testing.T) {
	f := start(t, func(f fixture) { f.write("skills/x") }, "skills")
	f.write("skills/a/b/c/one")
	f.changed()
	f.write("skills/a/b/c/one")
	f.changed()
	f.rename("skills/a", "skills/z")
	f.changed()
	f.write("skills/z/b/c/one")
	f.changed()
	f.rename("skills/z", "outside")
	f.changed()
	f.write("outside/b/c/one")
	f.unchanged()
}

func TestRootMayAppearVanishAndReturn(t *testing.T) {
	f := start(t, func(fixture) {}, "deep/library/skills")
	for range 2 {
		f.write("deep/library/skills/a/one")
		f.changed()
		f.write("deep/library/skills/a/one")
		f.changed()
		f.must(os.RemoveAll(f.path("deep")))
		f.changed()
	}
}

func TestNeighboursAndIgnoredNamesAreQuiet(t *testing.T) {
	f := start(t, func(f fixture) { f.write("skills/.git/index") }, "skills", "missing")
	f.write("skills/.git/index")
	f.write("neighbour/file")
	f.unchanged()
}

func TestLinkedRootIsFollowed(t *testing.T) {
	f := start(t, func(f fixture) {
		f.write("elsewhere/a/one")
		if err := os.Symlink(f.path("elsewhere"), f.path("skills")); err != nil {
			f.Skip("no symbolic links here:", err)
		}
	}, "skills")
	f.write("elsewhere/a/one")
	f.changed()
	f.must(os.Remove(f.path("skills")))
	f.changed()
}

func TestLinksBelowARoot(t *testing.T) {
	f := start(t, func(f fixture) { f.write("skills/x"); f.write("other/one") }, "skills")
	for link, target := range map[string]string{"dangling": "later", "refused": "other", "up": ".", "loop": "skills/loop"} {
		if err := os.Symlink(f.path(target), f.path("skills/"+link)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	f.changed()
	f.write("other/one")
	f.unchanged()
	for range 2 {
		f.write("later/deep/one")
		f.changed()
	}
}

func TestAFolderThatIsMovedAwayAndDeleted(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a folder cannot be moved while folders in it are watched")
	}
	f := start(t, func(f fixture) { f.write("library/skills/one") }, "library/skills")
	// Earlier events keep fsnotify from seeing the move until the folder is gone.
	for i := range 200 {
		f.write(fmt.Sprint("library/skills/", i))
	}
	f.rename("library", "bin")
	f.must(os.RemoveAll(f.path("bin")))
	f.changed()
	f.write("library/skills/one")
	f.changed()
}

func TestMoreChangesThanCanWait(t *testing.T) {
	f := start(t, func(f fixture) { f.write("skills/0") }, "skills")
	for i := range maxBacklog {
		f.rename(fmt.Sprint("skills/", i), fmt.Sprint("skills/", i+1))
	}
	for range 2 {
		f.write("skills/late/one")
		f.changed()
	}
}
