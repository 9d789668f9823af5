//go:build faults

package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

var steps atomic.Int64

// step injects the fault that SKILLS_MANAGER_FAULT names, in builds for the
// fault tests: "fail N" fails the Nth file-system step, "full N" that and all
// later ones, "kill N" dies there, "pause N" waits there for a line on stdin,
// and "trace 1" lists every step. SKILLS_MANAGER_LACKS names the operations
// that the system is to lack, such as "exchange link".
func step(op, path string) error {
	if strings.Contains(" "+os.Getenv("SKILLS_MANAGER_LACKS")+" ", " "+op+" ") {
		return errors.ErrUnsupported
	}
	var kind string
	var at int64
	_, _ = fmt.Sscan(os.Getenv("SKILLS_MANAGER_FAULT"), &kind, &at) // Without one, no case matches.
	n := steps.Add(1)
	if n == at || kind == "trace" {
		fmt.Fprintf(os.Stderr, "fault: %s at %s %s\n", kind, op, path)
	}
	switch {
	case kind == "fail" && n == at:
		return &fs.PathError{Op: op, Path: path, Err: syscall.EIO}
	case kind == "full" && n >= at:
		return &fs.PathError{Op: op, Path: path, Err: syscall.ENOSPC}
	case kind == "kill" && n >= at:
		self, _ := os.FindProcess(os.Getpid())
		_ = self.Kill()
		time.Sleep(time.Minute)
	case kind == "pause" && n == at:
		_, _ = os.Stdin.Read(make([]byte, 1))
	}
	return nil
}
