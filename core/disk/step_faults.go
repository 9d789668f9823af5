//go:build faults

package disk

import (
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
// later ones, "kill N" dies there, and "pause N" waits there for a line on stdin.
func step(op, path string) error {
	var kind string
	var at int64
	if _, err := fmt.Fscan(strings.NewReader(os.Getenv("SKILLS_MANAGER_FAULT")), &kind, &at); err != nil {
		return nil
	}
	n := steps.Add(1)
	if n == at {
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
