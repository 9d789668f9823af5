//go:build !linux

package tree

import "time"

// fileClock is the earliest time that a file changed now can get. The margin is a tick of the Windows clock.
func fileClock() int64 { return time.Now().Add(-16 * time.Millisecond).UnixNano() }
