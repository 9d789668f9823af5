package sandbox

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Checkout returns the root of the source tree.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Dir(filepath.Dir(filepath.Dir(file)))
}

// Binary returns the product's path: SKILLS_MANAGER_BIN, or else a build of
// the checkout, made once a process and kept in .tools so that Go can reuse it.
var Binary = sync.OnceValues(func() (string, error) {
	if path := os.Getenv("SKILLS_MANAGER_BIN"); path != "" {
		return filepath.Abs(path)
	}
	dir := filepath.Join(Checkout(), ".tools", "test")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return "", err
	}
	// Several packages' tests start at once.
	lock := flock.New(filepath.Join(dir, "build.lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()

	path := filepath.Join(dir, "skills-manager")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "./cmd/skills-manager")
	build.Dir = Checkout()
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("build skills-manager: %w\n%s", err, out)
	}
	return path, nil
})

// FindShared locates a file or folder of the reference material, which lies in
// ../shared beside the checkout or in SKILLS_MANAGER_SHARED.
func FindShared(name string) (path string, found bool) {
	root := os.Getenv("SKILLS_MANAGER_SHARED")
	if root == "" {
		root = filepath.Join(Checkout(), "..", "shared")
	}
	path, err := filepath.EvalSymlinks(filepath.Join(root, filepath.FromSlash(name)))
	return path, err == nil
}

// Shared is FindShared for a test, which it skips when the material is absent.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path, found := FindShared(name)
	if !found {
		t.Skipf("../shared/%s is absent", name)
	}
	return path
}
