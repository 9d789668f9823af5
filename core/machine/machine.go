// Package machine is what belongs to one computer: its folders, environment and settings.
package machine

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

const product = "skills-manager"

// Machine is resolved once and passed down, so that tests can stand in for any system.
type Machine struct {
	// OS is linux, darwin or windows.
	OS string
	// Home and WorkDir are real paths.
	Home, WorkDir string
	Getenv        func(string) string
	// Our own folders. None exists until something is written there.
	ConfigDir, StateDir, CacheDir, DataDir string
}

// Current describes the machine that this process runs on.
func Current() (*Machine, error) {
	home, err := os.UserHomeDir()
	if err != nil || !filepath.IsAbs(home) {
		return nil, fault.New("the home folder is not known").Next("set HOME (USERPROFILE on Windows) to an absolute path")
	}
	workDir, err := os.Getwd()
	if err != nil {
		return nil, fault.New("the working folder cannot be read: %w", err).Next("change to a folder that exists")
	}
	own := func(base, purpose string) string {
		// macOS and Windows have one base folder for several purposes.
		if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
			return tree.Real(filepath.Join(base, product, purpose))
		}
		return tree.Real(filepath.Join(base, product))
	}
	return &Machine{
		OS: runtime.GOOS, Home: tree.Real(home), WorkDir: tree.Real(workDir), Getenv: os.Getenv,
		ConfigDir: own(xdg.ConfigHome, "config"), StateDir: own(xdg.StateHome, "state"),
		CacheDir: own(xdg.CacheHome, "cache"), DataDir: own(xdg.DataHome, "data"),
	}, nil
}

// Abs resolves a path as a user types it: from ~ or from the working folder.
func (m *Machine) Abs(path string) string {
	switch {
	case path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/"):
		return filepath.Join(m.Home, path[1:])
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(m.WorkDir, path)
}

// Short writes the home folder as ~ wherever it starts a path in some text.
func (m *Machine) Short(text string) string {
	if text == m.Home {
		return "~"
	}
	prefix := m.Home + string(filepath.Separator)
	var out strings.Builder
	for {
		i := strings.Index(text, prefix)
		if i < 0 {
			return out.String() + text
		}
		if i == 0 || strings.ContainsRune(" \t\n(\"'`", rune(text[i-1])) {
			out.WriteString(text[:i] + "~")
		} else {
			out.WriteString(text[:i] + m.Home)
		}
		text = text[i+len(m.Home):]
	}
}

// HasProgram reports whether a program is on PATH.
func (m *Machine) HasProgram(name string) bool {
	suffixes := []string{""}
	if m.OS == "windows" {
		suffixes = []string{".exe", ".cmd", ".bat"}
	}
	for _, dir := range filepath.SplitList(m.Getenv("PATH")) {
		for _, suffix := range suffixes {
			info, err := tree.Stat(filepath.Join(dir, name+suffix))
			if err == nil && filepath.IsAbs(dir) && info.Mode.IsRegular() && (info.Mode&0o111 != 0 || m.OS == "windows") {
				return true
			}
		}
	}
	return false
}
