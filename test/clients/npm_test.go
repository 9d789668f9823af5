//go:build clients

package clients

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// npmPackage is a pinned program. Prompt formats and folders change between versions.
type npmPackage struct {
	name, version, bin string
	script             string // the package's own install step, where it cannot run without
}

var installing sync.Mutex

// program returns the path of the package's command, installing it on first use.
func (p npmPackage) program(t *testing.T) string {
	t.Helper()
	cache, err := filepath.Abs(cmp.Or(os.Getenv("SKILLS_MANAGER_CLIENTS"), filepath.Join(sandbox.Checkout(), ".tools", "clients")))
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(cache, strings.NewReplacer("@", "", "/", "-").Replace(p.name)+"-"+p.version)

	installing.Lock()
	defer installing.Unlock()
	done := filepath.Join(dir, "installed")
	if _, err := os.Stat(done); err != nil {
		p.install(t, dir)
		if err := sandbox.WriteFile(done, ""); err != nil {
			t.Fatal(err)
		}
	}
	return filepath.Join(dir, "node_modules", ".bin", p.bin)
}

// install downloads with scripts off, so that none of a package's code runs with a network or the real home.
func (p npmPackage) install(t *testing.T, dir string) {
	t.Helper()
	spec := fmt.Sprintf("%s@%s", p.name, p.version)
	t.Logf("installing %s into %s", spec, dir)
	npm := exec.CommandContext(t.Context(), "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", spec)
	if out, err := npm.CombinedOutput(); err != nil {
		t.Fatalf("npm install %s: %v\n%s", spec, err, out)
	}
	if p.script == "" {
		return
	}
	s := sandbox.New(t)
	s.Cwd = filepath.Join(dir, "node_modules", p.name)
	if run := runOffline(t, s, nil, "node", p.script); run.Code != 0 {
		t.Fatalf("%s of %s: %s", p.script, spec, run)
	}
}
