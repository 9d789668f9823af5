package git

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

func supervise(cmd *exec.Cmd, detached bool) {
	if detached {
		cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
	}
}
