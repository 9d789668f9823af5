//go:build unix

package faults

import (
	"bufio"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gofrs/flock"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const (
	library  = ".skills-manager"
	stateDir = ".local/state/skills-manager"
	cacheDir = ".cache/skills-manager"
)

var (
	everything = os.Getenv("SKILLS_MANAGER_FAULTS") == "all"
	// userText is how every text that the user wrote is marked.
	userText = regexp.MustCompile(`USER-[a-z-]+;`)
)

// faultyBinary is a build that obeys SKILLS_MANAGER_FAULT.
var faultyBinary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("SKILLS_MANAGER_FAULTY_BIN"); path != "" {
		return path, nil
	}
	path := filepath.Join(sandbox.Checkout(), ".tools", "test", "skills-manager-faults")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return "", err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	build := exec.Command("go", "build", "-tags=faults", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/skills-manager")
	build.Dir, build.Env = sandbox.Checkout(), append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build with faults: %w\n%s", err, out)
	}
	return path, nil
})

// home is a sandbox whose product can be made to fail.
type home struct {
	*sandbox.Sandbox
	t *testing.T
	// lacks names the file operations that the product has to do without.
	lacks string
	// mounts lists the folders that are on another file system.
	mounts []string
}

func newHome(t *testing.T) *home {
	h := &home{Sandbox: sandbox.New(t), t: t}
	for name, dir := range map[string]string{"STATE": ".local/state", "CACHE": ".cache", "CONFIG": ".config", "DATA": ".local/share"} {
		h.Setenv("XDG_"+name+"_HOME", h.Mkdir(dir))
	}
	return h
}

func (h *home) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// faulty prepares a run with a fault. One processor keeps the steps in one order.
func (h *home) faulty(fault string, args ...string) *exec.Cmd {
	binary, err := faultyBinary()
	h.must(err)
	cmd := h.Program(binary, args...)
	cmd.Env = append(slices.Clip(cmd.Env), "SKILLS_MANAGER_FAULT="+fault, "SKILLS_MANAGER_LACKS="+h.lacks, "GOMAXPROCS=1")
	return cmd
}

// steps runs a command and lists its file-system steps.
func (h *home) steps(args ...string) []string {
	h.t.Helper()
	result := h.Wait(h.faulty("trace 1", args...))
	var steps []string
	for line := range strings.Lines(result.Stderr) {
		if step, found := strings.CutPrefix(line, "fault: trace at "); found {
			steps = append(steps, strings.TrimSpace(step))
		}
	}
	if result.Code != 0 || len(steps) == 0 {
		h.t.Fatalf("%v: %s", args, result)
	}
	return steps
}

// stepOf returns the number of the first step with an operation on a path in the home.
func (h *home) stepOf(op, name string, args ...string) int {
	h.t.Helper()
	saved := h.Snapshot(".")
	h.restore(saved)
	number := slices.Index(h.steps(args...), op+" "+h.Path(name)) + 1
	if h.restore(saved); number == 0 {
		h.t.Fatalf("%v has no step %s %s", args, op, name)
	}
	return number
}

// pausing runs a command, and does something while it waits at a step.
func (h *home) pausing(step int, meanwhile func(*os.Process), args ...string) sandbox.Result {
	h.t.Helper()
	cmd := h.faulty(fmt.Sprint("pause ", step), args...)
	var stdout, stderr strings.Builder
	cmd.Stdout = &stdout
	resume, err := cmd.StdinPipe()
	h.must(err)
	log, err := cmd.StderrPipe()
	h.must(err)
	h.must(cmd.Start())
	paused := false
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if stderr.WriteString(lines.Text() + "\n"); strings.HasPrefix(lines.Text(), "fault: pause") {
			paused = true
			meanwhile(cmd.Process)
			_ = resume.Close() // The process may be gone.
		}
	}
	_ = cmd.Wait() // The exit code says how it went.
	if !paused {
		h.t.Fatalf("%v never reached step %d: %s", args, step, &stderr)
	}
	return sandbox.Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}

// visible is the home without the product's own folders and git's.
func (h *home) visible() sandbox.Tree {
	return h.Snapshot(".", stateDir, cacheDir, ".config/skills-manager", ".local/share/skills-manager", library+"/.git")
}

// restore makes the home what it was. The history holds absolute paths, so a copy elsewhere would not do.
func (h *home) restore(saved sandbox.Tree) {
	entries, err := os.ReadDir(h.Dir)
	h.must(err)
	for _, entry := range entries {
		_ = os.RemoveAll(h.Path(entry.Name())) // A mount point stays, emptied.
	}
	for _, name := range slices.Sorted(maps.Keys(saved)) {
		switch entry, path := saved[name], h.Path(name); entry.Mode.Type() {
		case fs.ModeSymlink:
			h.must(os.Symlink(entry.Content, path))
			continue
		case fs.ModeDir:
			h.must(os.MkdirAll(path, 0o700))
		default:
			h.must(os.WriteFile(path, []byte(entry.Content), 0o600))
		}
		h.must(os.Chmod(h.Path(name), saved[name].Mode.Perm()))
	}
}

func (h *home) requireSame(when string, want, got sandbox.Tree) {
	h.t.Helper()
	if changes := want.Diff(got); len(changes) > 0 {
		h.t.Fatalf("%s: %q", when, changes)
	}
}

func textsIn(trees ...sandbox.Tree) map[string]bool {
	found := map[string]bool{}
	for _, tree := range trees {
		for _, entry := range tree {
			for _, text := range userText.FindAllString(entry.Content, -1) {
				found[text] = true
			}
		}
	}
	return found
}

// requireKept finds every text of the user's in its tool, in the library or in a backup that never expires.
func (h *home) requireKept(when string, before sandbox.Tree) {
	h.t.Helper()
	kept := textsIn(h.visible(), h.Snapshot(stateDir+"/backups"))
	for text := range textsIn(before) {
		if !kept[text] {
			h.t.Fatalf("%s: %s is lost", when, text)
		}
	}
}

// requireTidy finds nothing that a command left half done.
func (h *home) requireTidy(when string) {
	h.t.Helper()
	for name := range h.Snapshot(".", cacheDir, stateDir+"/history/trash") {
		if base := filepath.Base(name); base == "stage" || base == "open" || strings.HasSuffix(base, ".pending") || strings.Contains(base, "-staging-") {
			h.t.Fatalf("%s: %s was left", when, name)
		}
	}
}

func (h *home) history() []string {
	runs, err := filepath.Glob(h.Path(stateDir + "/history/0*"))
	h.must(err)
	return runs
}

// sample returns the numbers from 1 to n or, in a quick run, a few that the test's name decides.
func sample(t *testing.T, n, few int) []int {
	numbers := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(t.Name()))), 1)).Perm(n)
	if !everything {
		numbers = numbers[:min(n, few)]
	}
	for i := range numbers {
		numbers[i]++
	}
	slices.Sort(numbers)
	return numbers
}
