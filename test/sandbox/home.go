// Package sandbox runs the real binary in a throwaway home, for tests and benchmarks.
//
// The product writes into AI tools' configuration folders, so nothing here
// inherits the caller's environment beyond what a process needs to start.
package sandbox

import (
	"os"
	"path/filepath"
)

// Home is a scratch home folder and the environment that points at it.
type Home struct {
	Root string   // holds the home, and anything that must lie outside it
	Dir  string   // $HOME
	Env  []string // the whole environment of commands; a later entry overrides an earlier one
}

const gitConfig = `[user]
	name = Test
	email = test@example.invalid
[init]
	defaultBranch = main
[gc]
	auto = 0
[maintenance]
	auto = false
`

// NewHome makes a home with a git identity under root, which must exist.
func NewHome(root string) (*Home, error) {
	// macOS reaches its temporary folder through a link, and the product reports real paths.
	root, err := filepath.EvalSymlinks(root)
	if err != nil {
		return nil, err
	}
	h := &Home{Root: root, Dir: filepath.Join(root, "home")}
	tmp := filepath.Join(root, "tmp")
	if err := os.MkdirAll(tmp, 0o755); err != nil {
		return nil, err
	}
	path, err := barePath(root)
	if err != nil {
		return nil, err
	}
	h.Env = []string{
		"HOME=" + h.Dir, "USERPROFILE=" + h.Dir,
		"APPDATA=" + h.Path("AppData/Roaming"), "LOCALAPPDATA=" + h.Path("AppData/Local"),
		"TMPDIR=" + tmp, "TMP=" + tmp, "TEMP=" + tmp,
		"PATH=" + path,
		"GIT_CONFIG_NOSYSTEM=1", "GIT_TERMINAL_PROMPT=0", "GIT_CEILING_DIRECTORIES=" + root,
		"DO_NOT_TRACK=1",
	}
	for _, name := range []string{"SystemRoot", "ComSpec", "PATHEXT", "GOCOVERDIR", "GORACE"} {
		if value, ok := os.LookupEnv(name); ok {
			h.Setenv(name, value)
		}
	}
	return h, WriteFile(h.Path(".gitconfig"), gitConfig)
}

// Path resolves a slash-separated name against the home. An absolute name is returned as it is.
func (h *Home) Path(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(h.Dir, filepath.FromSlash(name))
}

// Library is the personal library's default place.
func (h *Home) Library() string { return h.Path(".skills-manager") }

// Setenv sets a variable for later commands.
func (h *Home) Setenv(name, value string) { h.Env = append(h.Env, name+"="+value) }

// WriteFile writes a file and the folders above it.
func WriteFile(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o644)
}
