package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
)

// programs are all that a sandbox finds on PATH. The caller's PATH may hold real
// AI tools, which the product would detect, and results would differ by machine.
var programs = []string{
	"git", "git-upload-pack", "git-receive-pack", "node", "sh", "bash", "env", "basename", "cat", "chmod",
	"cp", "dirname", "grep", "head", "ln", "ls", "mkdir", "mv", "rm", "sed", "sleep", "touch", "tr", "uname", "yes",
}

// barePath fills root/bin with links to the programs that are installed, and returns a PATH.
func barePath(root string) (string, error) {
	bin := filepath.Join(root, "bin")
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return "", err
	}
	if runtime.GOOS == "windows" {
		// Links need a privilege there, and git finds its libraries beside its own file.
		return bin + string(os.PathListSeparator) + os.Getenv("PATH"), nil
	}
	for _, name := range programs {
		target, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		if err := os.Symlink(target, filepath.Join(bin, name)); err != nil {
			return "", err
		}
	}
	return bin, nil
}

// AddProgram puts the program at path on the home's PATH, under its own name.
func (h *Home) AddProgram(path string) error {
	return os.Symlink(path, filepath.Join(h.Root, "bin", filepath.Base(path)))
}
