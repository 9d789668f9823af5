package manager

import "context"

// Hooks is the git hook, which lives outside core.
type Hooks interface{}

// installHook installs the pre-commit hook in a library that init has just created.
func (s *session) installHook(context.Context, string) error { return nil }

// isOurHook reports whether a library's hook script is the one that we ship.
func (m *Manager) isOurHook([]byte) bool { return false }
