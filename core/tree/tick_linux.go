package tree

import "golang.org/x/sys/unix"

// fileClock is the earliest time that a file changed now can get: Linux takes it from a coarse clock.
func fileClock() int64 {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_REALTIME_COARSE, &now) // Every kernel that Go supports has it.
	return now.Nano()
}
