//go:build wine && linux

package wine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const linker = "x86_64-w64-mingw32-ld"

// windows is a scratch Wine prefix.
type windows struct {
	*sandbox.Sandbox
	t *testing.T
	// profile is the Windows home folder, as Linux sees it.
	prefix, profile string
}

func newWindows(t *testing.T) *windows {
	w := &windows{Sandbox: sandbox.New(t), t: t}
	w.prefix = filepath.Join(w.Root, "prefix")
	w.profile = filepath.Join(w.prefix, "drive_c", "users", "tester")
	w.Env = []string{
		"HOME=" + w.Dir, "USER=tester", "PATH=/usr/bin:/bin", "LANG=C.UTF-8", "TMPDIR=" + filepath.Join(w.Root, "tmp"),
		"WINEPREFIX=" + w.prefix, "WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=",
	}
	w.tool("wine", "winecfg", "-v", "win10")
	t.Cleanup(func() { _ = stop(w).Run() })
	// Go's runtime takes random bytes from a library that Wine 8 lacks.
	system := filepath.Join(w.prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(system); err != nil {
		w.Write("forward.def", "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
		w.tool(linker, "--shared", "--entry=0", "-o", system, w.Path("forward.def"))
	}
	w.Cwd = w.profile
	return w
}

// stop ends this prefix's server, which would otherwise write into it while it is being deleted.
func stop(w *windows) *exec.Cmd {
	cmd := exec.Command("sh", "-c", "wineserver -k; wineserver -w")
	cmd.Env = w.Env
	return cmd
}

func (w *windows) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// run sends output to files, since Wine's servers would keep a pipe open.
func (w *windows) run(name string, args ...string) sandbox.Result {
	w.t.Helper()
	stdout, err := os.CreateTemp(w.Root, "stdout")
	w.must(err)
	defer stdout.Close()
	stderr, err := os.CreateTemp(w.Root, "stderr")
	w.must(err)
	defer stderr.Close()
	cmd := w.Program(name, args...)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		w.t.Fatal(err)
	}
	return sandbox.Result{Stdout: w.Read(stdout.Name()), Stderr: w.Read(stderr.Name()), Code: cmd.ProcessState.ExitCode()}
}

func (w *windows) tool(name string, args ...string) {
	w.t.Helper()
	if result := w.run(name, args...); result.Code != 0 {
		w.t.Fatalf("%s: %s", name, result)
	}
}

func (w *windows) try(args ...string) sandbox.Result {
	w.t.Helper()
	return w.run("wine", append([]string{os.Getenv(binaryVariable)}, args...)...)
}

// says requires that a command succeeds and prints some text.
func (w *windows) says(text string, args ...string) {
	w.t.Helper()
	if result := w.try(args...); result.Code != 0 || !strings.Contains(result.Stdout+result.Stderr, text) {
		w.t.Fatalf("%v: want %q, got %s", args, text, result)
	}
}

// in resolves a name against the Windows home folder.
func (w *windows) in(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.profile, name)
}

func (w *windows) holds(name, text string) {
	w.t.Helper()
	if content := w.Read(w.in(name)); !strings.Contains(content, text) {
		w.t.Fatalf("%s: want %q in %q", name, text, content)
	}
}

func (w *windows) visible() sandbox.Tree { return w.Snapshot(w.profile, "AppData", "Temp") }

func (w *windows) unchanged(before sandbox.Tree) {
	w.t.Helper()
	if changes := before.Diff(w.visible()); len(changes) > 0 {
		w.t.Fatalf("the home changed: %q", changes)
	}
}
