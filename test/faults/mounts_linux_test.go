package faults

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// inNamespace reports whether the test may mount. If not, it has run the test again in namespaces of its own.
func inNamespace(t *testing.T) bool {
	if os.Getpid() == 1 && os.Getenv("SKILLS_MANAGER_INSIDE") != "" {
		if err := sandbox.EnterOffline(); err != nil {
			t.Skipf("mounts cannot be made here: %v", err)
		}
		return true
	}
	t.Parallel()
	h := &home{t: t}
	self, err := os.Executable()
	h.must(err)
	binary, err := sandbox.Binary()
	h.must(err)
	faulty, err := faultyBinary()
	h.must(err)
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), "SKILLS_MANAGER_INSIDE=1", "SKILLS_MANAGER_BIN="+binary, "SKILLS_MANAGER_FAULTY_BIN="+faulty)
	h.must(sandbox.Offline(cmd))
	out, err := cmd.CombinedOutput()
	switch {
	case cmd.ProcessState == nil:
		t.Skipf("namespaces are unavailable: %v", err)
	case err != nil:
		t.Fatalf("%s", out)
	case strings.Contains(string(out), "--- SKIP"):
		t.Skipf("%s", out)
	}
	t.Logf("%s", out)
	return false
}

// mount puts a small file system of its own at a folder or, without a size, binds the folder to itself.
func (h *home) mount(name, size string) {
	path := h.Mkdir(name)
	if size == "" {
		h.must(unix.Mount(path, path, "", unix.MS_BIND, ""))
	} else {
		h.must(unix.Mount("tmpfs", path, "tmpfs", 0, "mode=755,size="+size))
	}
	h.mounts = append(h.mounts, name)
	h.t.Cleanup(func() { h.must(unix.Unmount(path, unix.MNT_DETACH)) })
}

func TestOtherFileSystem(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	for _, sc := range []scenario{scenarioUpdate, scenarioForce, scenarioUndo} {
		t.Run(sc.name, func(t *testing.T) {
			h := newHome(t)
			h.mount(".claude", "8m")
			h.mount(".agents/skills", "8m")
			h.mount(".codex", "")
			h.sweep(sc)
		})
	}
	t.Run("pipe", func(t *testing.T) {
		h := newHome(t)
		h.mount(".claude", "8m")
		h.obstruct()
		h.must(unix.Mkfifo(h.Path(".claude/skills/alpha/pipe"), 0o600))
		h.must(unix.Mkfifo(h.Path(".claude/skills/new/pipe"), 0o600))
		h.Run("apply", "--force")
		h.Run("undo")
		if h.visible()[".claude/skills/alpha/pipe"].Mode.Type() != os.ModeNamedPipe {
			t.Fatal("the user's pipe is gone")
		}
	})
}

// TestFullDisk leaves the command one more page of room each time, until it has enough.
func TestFullDisk(t *testing.T) {
	if !inNamespace(t) {
		return
	}
	for _, dir := range []string{".", ".claude", ".local/state"} {
		t.Run(dir, func(t *testing.T) {
			h := newHome(t)
			h.mount(dir, "1m")
			h.Write(".gitconfig", "")
			h.obstruct()
			saved, before := h.Snapshot("."), h.visible()
			h.Run("apply", "--force")
			after, failures := h.visible(), 0
			for pages := 0; ; pages++ {
				if !everything && pages%5 > 0 {
					continue
				}
				h.restore(saved)
				when := fmt.Sprint(pages, " pages free")
				free := h.fill(dir, pages)
				result := h.Try("apply", "--force")
				if free(); result.Code == 0 {
					h.requireSame(when+": success was reported", after, h.visible())
					break
				}
				failures++
				h.requireFailure(result, "no space left on device")
				h.requireWhole(when, before, after, false)
				h.Run("apply", "--force")
				h.requireSame(when+": after the next run", after, h.visible())
				h.requireKept(when, before)
				h.requireTidy(when)
			}
			if t.Logf("%d runs found the disk full", failures); failures == 0 {
				t.Fatal("the disk was never full")
			}
		})
	}
}

// fill leaves some pages free on a folder's file system, until the function that it returns is called.
func (h *home) fill(dir string, pages int) (free func()) {
	var status unix.Statfs_t
	h.must(unix.Statfs(h.Path(dir), &status))
	ballast := h.Path(dir + "/ballast")
	h.Write(ballast, strings.Repeat("x", (int(status.Bavail)-pages)*int(status.Bsize)))
	return func() { h.must(os.Remove(ballast)) }
}

// ordinary runs the product without root's right to pass over permissions.
func (h *home) ordinary(args ...string) sandbox.Result {
	as := func(args ...string) *exec.Cmd {
		cmd := h.Command(args...)
		if os.Getuid() == 0 {
			owner := []syscall.SysProcIDMap{{ContainerID: 1000, HostID: 0, Size: 1}}
			cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: syscall.CLONE_NEWUSER, UidMappings: owner, GidMappings: owner}
		}
		return cmd
	}
	if err := as("version").Run(); err != nil {
		h.t.Skipf("no ordinary user is available: %v", err)
	}
	return h.Wait(as(args...))
}

func TestReadOnlyToolFolder(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.outdate()
	h.must(os.Chmod(h.Path(".claude/skills"), 0o555))
	t.Cleanup(func() { h.must(os.Chmod(h.Path(".claude/skills"), 0o755)) })
	before := h.Snapshot(".claude/skills")
	h.requireFailure(h.ordinary("apply"), "permission denied")
	h.requireSame("the read-only folder", before, h.Snapshot(".claude/skills"))
	h.requireTidy("after the refusal")
	if h.Read(".agents/skills/alpha/refs/a.md") != "two" {
		t.Fatal("the other tools did not get the update")
	}
	h.must(os.Chmod(h.Path(".claude/skills"), 0o755))
	if result := h.ordinary("apply"); result.Code != 0 || h.Read(".claude/skills/alpha/refs/a.md") != "two" {
		t.Fatal(result)
	}
}

func TestUnreadableAndReadOnlyAdditions(t *testing.T) {
	t.Parallel()
	h := newHome(t)
	h.outdate()
	h.Write(".claude/skills/alpha/locked/file", "USER-locked;")
	before := h.visible()
	h.must(os.Chmod(h.Path(".claude/skills/alpha/refs/mine.txt"), 0))
	h.must(os.Chmod(h.Path(".claude/skills/alpha/locked"), 0o555))
	t.Cleanup(func() { h.must(os.Chmod(h.Path(".claude/skills/alpha/locked"), 0o755)) })
	for _, command := range []string{"apply", "undo"} {
		if result := h.ordinary(command); result.Code != 0 {
			t.Fatal(command, result)
		}
	}
	h.must(os.Chmod(h.Path(".claude/skills/alpha/refs/mine.txt"), 0o644))
	h.requireSame("after undo", before, h.visible())
}
