package invoke

import (
	"os"
	"os/exec"
	"strconv"
)

func isolate(*exec.Cmd) {}

func killGroup(leader *os.Process) error {
	if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(leader.Pid)).Run() == nil {
		return nil
	}
	return leader.Kill()
}

// killStragglers does nothing: Windows finds children only through a parent that still runs.
func killStragglers(*os.Process) {}

func holdForks() (release func()) { return func() {} }
