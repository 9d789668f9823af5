package hooks

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
)

// block is one library's lines in git's pre-commit file. They call the program
// and not the library's script, because that arrives by git and needs trust.
type block struct {
	// library is the path from the top of the work tree, so that linked worktrees check their own copy.
	library string
	// gitDir, if set, keeps a hooks folder that many repositories share from running it in the others.
	gitDir string
	// program, if set, stands in when PATH lacks it, as it often does in editors.
	program string
}

func (b block) markers() (begin, end string) {
	sum := sha256.Sum256([]byte(b.gitDir + "\x00" + b.library))
	return fmt.Sprintf("# BEGIN skills-manager v1 %x\n", sum[:4]), fmt.Sprintf("# END skills-manager v1 %x\n", sum[:4])
}

func (b block) String() string {
	condition := "! git --literal-pathspecs diff --cached --quiet -- " + quote(b.library)
	if b.gitDir != "" {
		condition = `[ "$(git rev-parse --git-common-dir)" -ef ` + quote(b.gitDir) + " ] && " + condition
	}
	run := " hook run -- " + quote(b.library) + " || exit\n"
	begin, end := b.markers()
	lines := begin + "if " + condition + "; then\n" +
		"\tif command -v skills-manager >/dev/null 2>&1; then\n\t\tskills-manager" + run
	if b.program != "" {
		lines += "\telif [ -x " + quote(b.program) + " ]; then\n" +
			"\t\techo 'skills-manager is not on PATH, so the copy that installed this hook runs. Add its folder to PATH.' >&2\n" +
			"\t\t" + quote(b.program) + run
	}
	return lines + "\telse\n" +
		"\t\techo 'skills-manager is not on PATH, so the staged skills were not checked.' >&2\n" +
		"\t\techo 'Add its folder to PATH, or skip the check once with: git commit --no-verify' >&2\n" +
		"\t\texit 1\n\tfi\nfi\n" + end
}

func quote(path string) string {
	return "'" + strings.ReplaceAll(filepath.ToSlash(path), "'", `'\''`) + "'"
}

// cut returns what precedes and follows the block in a script. Without one, that is the
// first line and the rest: at the top, no exit or exec of the script can skip it.
func (b block) cut(script string) (before, after string, found bool) {
	begin, end := b.markers()
	if before, rest, ok := strings.Cut(script, begin); ok {
		if _, after, ok := strings.Cut(rest, end); ok {
			return before, after, true
		}
	}
	first, rest, _ := strings.Cut(script, "\n")
	return first + "\n", rest, false
}

// isShell reports whether a script's first line names a shell that can run a block.
func isShell(script string) bool {
	first, _, whole := strings.Cut(script, "\n")
	words := strings.Fields(strings.TrimPrefix(first, "#!"))
	if len(words) > 1 && filepath.Base(words[0]) == "env" {
		words = words[1:]
	}
	if !whole || !strings.HasPrefix(first, "#!") || strings.HasSuffix(first, "\r") || len(words) == 0 {
		return false
	}
	switch filepath.Base(words[0]) {
	case "sh", "bash", "dash", "ksh", "zsh":
		return true
	}
	return false
}
