// Package skills holds the bundled skills.
package skills

import "embed"

// FS has one folder per bundled skill at its root.
//
//go:embed all:*
var FS embed.FS
