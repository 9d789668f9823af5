package sandbox_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestEnvironmentIsCleared(t *testing.T) {
	t.Setenv("CLAUDE_CONFIG_DIR", "/real")
	t.Setenv("XDG_CONFIG_HOME", "/real")
	s := sandbox.New(t)
	if env := strings.Join(s.Program("git").Environ(), "\n"); strings.Contains(env, "/real") {
		t.Errorf("the caller's variables reach commands:\n%s", env)
	}
	if name := s.Git(".", "config", "user.name"); name != "Test" {
		t.Errorf("git's user is %q", name)
	}
}

func TestSnapshotDiff(t *testing.T) {
	s := sandbox.New(t)
	for _, name := range []string{"a/kept", "a/edited", "a/gone", "a/skipped/x"} {
		s.Write(name, "old")
	}
	before := s.Snapshot("a", "skipped")
	for _, name := range []string{"a/edited", "a/new", "a/skipped/x"} {
		s.Write(name, "new")
	}
	if err := os.Remove(s.Path("a/gone")); err != nil {
		t.Fatal(err)
	}
	got, want := before.Diff(s.Snapshot("a", "skipped")), []string{"added new", "changed edited", "removed gone"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGeneratedSkillsRepeatAndHaveTheStatedSize(t *testing.T) {
	const n = 500
	var files, bytes int
	for i := range n {
		skill := sandbox.NewSkill(i, 1)
		if again := sandbox.NewSkill(i, 1); again.Files["SKILL.md"] != skill.Files["SKILL.md"] {
			t.Fatalf("skill %d differs between two calls", i)
		}
		for _, content := range skill.Files {
			files++
			bytes += len(content)
		}
	}
	if files < 3.7*n || files > 4.3*n || bytes < 27_000*n || bytes > 33_000*n {
		t.Errorf("a skill averages %.1f files and %d bytes", float64(files)/n, bytes/n)
	}
}
