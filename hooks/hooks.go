// Package hooks is the pre-commit script that a library keeps, and the installer that makes git reach it.
package hooks

import (
	"context"
	_ "embed"
)

//go:embed pre-commit.sh
var script string

// Git gives core the pre-commit hook.
type Git struct{}

// Script is the standard content of a library's hooks/pre-commit.sh.
func (Git) Script() string { return script }

// Set turns a library's check on or off in git's hook file. It returns that file, and whether it changed.
func (Git) Set(ctx context.Context, libraryDir string, on, preview bool) (path string, changed bool, err error) {
	h, err := hookFor(ctx, libraryDir)
	switch {
	case err != nil:
	case on:
		changed, err = h.install(preview)
	default:
		changed, err = h.uninstall(preview)
	}
	return h.path, changed, err
}
