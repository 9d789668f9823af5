//go:build unix

package invoke

import (
	"os"
	"os/exec"
	"syscall"
)

// isolate gives the handler a session of its own: one process group to end, and no terminal to read.
func isolate(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} }

func killGroup(leader *os.Process) error { return syscall.Kill(-leader.Pid, syscall.SIGKILL) }

func killStragglers(leader *os.Process) { _ = killGroup(leader) } // there are usually none

// holdForks keeps other runs from starting while a file is open for writing. Their child would
// hold it open for a moment, and executing it then fails with "text file busy".
func holdForks() (release func()) {
	syscall.ForkLock.RLock()
	return syscall.ForkLock.RUnlock
}
