package manager

import (
	"context"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Hooks is the git hook, which lives outside core.
type Hooks interface {
	// Script is the standard content of a library's hook script.
	Script() string
	// Set turns a library's check on or off in git's hook file. It returns that file, and whether it changed.
	Set(ctx context.Context, libraryDir string, on, preview bool) (path string, changed bool, err error)
}

// HookRequest turns a library's pre-commit check on or off.
type HookRequest struct {
	Mode
	// Paths picks the library, as in ValidateOptions.
	Paths   []string
	Install bool
}

// SetHook installs or uninstalls the pre-commit hook. The library's script stays, since others share it.
func (m *Manager) SetHook(ctx context.Context, req HookRequest) (*Outcome, error) {
	targets, err := m.checkTargets(req.Paths)
	if err != nil {
		return nil, err
	}
	if err := m.requireTarget(targets[0]); err != nil {
		return nil, err
	}
	if targets[0].layers == nil {
		return nil, fault.At(targets[0].root, 0, "not a library, since it has no skills folder").
			Next("call `skills-manager validate --staged %s` from a hook of your own", req.Paths[0])
	}
	command := "hook uninstall"
	if req.Install {
		command = "hook install"
	}
	return m.write(command, req.Mode, func(s *session) error {
		return s.setHook(ctx, targets[0].root, req.Install)
	})
}

// installHook installs the pre-commit hook in a library that init has just created, if git holds it.
func (s *session) installHook(ctx context.Context, root string) error {
	if _, _, ok := git.Find(root); !ok {
		return nil
	}
	return s.setHook(ctx, root, true)
}

func (s *session) setHook(ctx context.Context, root string, on bool) error {
	path, changed, err := s.Hooks.Set(ctx, root, on, s.Preview)
	if err != nil {
		return err
	}
	if changed {
		action := map[bool]string{true: "install", false: "remove"}[on]
		s.outcome.Changes = append(s.outcome.Changes, Change{Action: action, Path: path, Kind: disk.File})
	}
	script := filepath.Join(root, library.HookScript)
	if !on || tree.Exists(script) || !tree.Within(root, tree.Real(script)) {
		return nil
	}
	return s.edit(disk.WriteScript(script, nil, []byte(s.Hooks.Script())))
}

// isOurHook reports whether a library's hook script is the one that we ship.
func (m *Manager) isOurHook(script []byte) bool {
	return text.LF(text.Decode(script)) == m.Hooks.Script()
}

// CustomHook is a library's hook script, where it differs from ours.
type CustomHook struct {
	// Path is "" when the library has the standard script, or none.
	Path    string
	Trusted bool
}

// CustomHook says what a commit should run in the library at a real path.
func (m *Manager) CustomHook(root string) (CustomHook, error) {
	script, err := readOld(filepath.Join(root, library.HookScript))
	if script == nil || m.isOurHook(script) {
		return CustomHook{}, err
	}
	grant := hookGrant(root, script)
	trusted, err := m.trusted(grant)
	return CustomHook{Path: grant.Path, Trusted: trusted}, err
}
