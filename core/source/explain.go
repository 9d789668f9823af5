package source

import (
	"errors"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
)

// Explained adds the way out to a failure of git or of a remote.
func Explained(err error) error {
	if errors.Is(err, git.ErrNotInstalled) {
		return fault.From(err).Next("install git %s or newer", git.OldestVersion)
	}
	switch git.CauseOf(err) {
	case git.Offline:
		return fault.From(err).Next("check the address and your network, then try again")
	case git.TimedOut:
		return fault.From(err).Next("try again, or wait longer with --timeout")
	case git.Refused, git.NotFound:
		return fault.From(err).Next("check the address, and that `git ls-remote` works for it: the login comes from git's credential helper or your SSH key")
	default:
		return err
	}
}
