//go:build !linux

package tree

import "time"

// clockTick covers the Windows system clock; macOS is finer.
func clockTick() time.Duration { return 16 * time.Millisecond }
