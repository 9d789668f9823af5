package property

import (
	"fmt"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// A library that does not fit a run's memory is read again for writing, through buffers that files share.
func TestALibraryLargerThanMemoryIsCopiedWhole(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	const skills = 700
	for i := range skills {
		skill := sandbox.NewSkill(i, 7)
		for n, size := range []int{20_000, 70_000, 110_000} {
			line := fmt.Sprintf("skill %d, part %d\n", i, n)
			skill.Files[fmt.Sprintf("part-%d.txt", n)] = strings.Repeat(line, size*(1+i%2)*2/3/len(line))
		}
		if err := skill.Write(s.Path(".skills-manager/skills")); err != nil {
			t.Fatal(err)
		}
	}
	s.Run("apply", "--tools", "claude-code,kiro-cli")
	want := s.Snapshot(".skills-manager/skills")
	for _, folder := range []string{".claude/skills", ".kiro/skills"} {
		if differences := want.Diff(s.Snapshot(folder)); len(differences) > 0 {
			t.Errorf("%s differs from the library: %v", folder, differences[:min(len(differences), 5)])
		}
	}
	s.Run("clear-cache")
	s.Run("apply", "--check")
}
