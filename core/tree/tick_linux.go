package tree

import (
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// clockTick is the step of the clock that Linux gives files their times from.
var clockTick = sync.OnceValue(func() time.Duration {
	var step unix.Timespec
	if unix.ClockGetres(unix.CLOCK_REALTIME_COARSE, &step) != nil {
		return 10 * time.Millisecond
	}
	return time.Duration(step.Nano())
})
