package share_test

import (
	"fmt"
	"os"
	"runtime"
	"testing"
)

const theirAlpha = "src/skills/alpha/SKILL.md"

// added returns a machine that has added the skill alpha from its upstream.
func added(t *testing.T) (upstream, machine) {
	t.Helper()
	t.Parallel()
	u, m := newUpstream(t, "skills/alpha", "skills/beta"), newMachine(t)
	m.Run("add", u.url+"@alpha")
	return u, m
}

func TestUpdateKeepsLocalPatches(t *testing.T) {
	u, m := added(t)
	m.replace(alpha, "Third", "Patched")
	m.Write(personal+"alpha/templates/mine.txt", "mine\n")
	m.Run("apply")
	u.replace("src/skills/beta/SKILL.md", "First", "Unrelated")
	u.commit()
	m.keeps(func() { says(t, m.exits(0, "update"), "up to date") })

	u.replace(theirAlpha, "First", "Opening")
	u.script("src/skills/alpha/run.sh", "echo hello\n")
	u.Write("src/skills/alpha/.data", "\x00\r\n\xff")
	u.commit()
	m.Run("clear-cache")
	m.keeps(func() {
		says(t, m.exits(3, "update", "--check"), "alpha")
		says(t, m.exits(0, "update", "--preview"), "-First step.", "+Opening step.")
	})
	m.Run("update")
	m.holds(installed+"alpha/SKILL.md", "Opening", "Patched")
	m.holds(installed+"alpha/templates/mine.txt", "mine")
	m.holds(installed+"alpha/.data", "\x00\r\n\xff")
	if info, err := os.Stat(m.Path(installed + "alpha/run.sh")); err != nil || info.Mode()&0o100 == 0 && runtime.GOOS != "windows" {
		t.Errorf("run.sh is not executable: %v", err)
	}
	m.Run("update", "--check")
}

func TestUpdateConflictShowsBothSidesAndChangesNothing(t *testing.T) {
	u, m := added(t)
	m.replace(alpha, "First", "Mine")
	u.replace(theirAlpha, "First", "Yours")
	u.replace(theirAlpha, "Third", "Closing")
	u.commit()
	m.keeps(func() { says(t, m.exits(1, "update"), "Mine step.", "Yours step.", "--ours", "--theirs") })
	m.Run("update", "--ours")
	m.holds(alpha, "Mine", "Closing")
	m.Run("update", "--check")
}

func TestUpdateFollowsAMoveAndKeepsWhatVanished(t *testing.T) {
	u, m := added(t)
	m.replace(alpha, "Third", "Patched")
	u.replace(theirAlpha, "First", "Opening")
	u.Git("src", "mv", "skills/alpha", "moved")
	u.commit()
	m.Run("update")
	m.holds(alpha, "Opening", "Patched")
	m.holds(lockFile, "path: moved")

	u.remove("src/moved")
	u.commit()
	m.keeps(func() { says(t, m.exits(0, "update"), "no longer") })
}

func TestUpdateIsAudited(t *testing.T) {
	u, m := added(t)
	u.Write(theirAlpha, skillText("alpha", flagged))
	u.commit()
	m.keeps(func() { says(t, m.exits(1, "update"), "--waive") })
}

func TestUpdateAfterUpstreamRewroteItsHistory(t *testing.T) {
	u, m := added(t)
	m.replace(alpha, "Third", "Patched")
	u.Git("src", "commit", "--amend", "--message=Reworded")
	u.replace(theirAlpha, "First", "Opening")
	u.commit()
	u.Git("src", "reflog", "expire", "--expire=now", "--all")
	u.Git("src", "gc", "--prune=now")
	m.Run("clear-cache")
	m.Run("update")
	m.holds(alpha, "Opening", "Patched")
}

func TestATagStaysUntilAddedAtAnother(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/alpha"), newMachine(t)
	u.Git("src", "tag", "--annotate", "--message=One", "v1")
	m.Run("add", u.url+"#v1")
	m.replace(alpha, "Third", "Patched")
	u.replace(theirAlpha, "First", "Opening")
	commit := u.commit()
	m.Run("update", "--check")
	m.Run("add", u.url+"#"+commit[:7])
	m.holds(alpha, "Opening", "Patched")
}

func TestUpdateOfEntriesFromOtherManagers(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "short", "bare", "lost"), newMachine(t)
	m.newSkill("short", "bare", "lost")
	m.Write(lockFile, fmt.Sprintf("version: 1\nskills:\n  short: {url: %[1]q, path: short, commit: %[2]q}\n"+
		"  bare: {url: %[1]q, ref: main, path: bare/SKILL.md}\n  lost: {url: %[1]q, ref: main, path: lost}\n", u.url, u.Git("src", "rev-parse", "--short", "HEAD")))
	for _, name := range []string{"short", "bare", "lost"} {
		u.replace("src/"+name+"/SKILL.md", "First", "Opening")
	}
	u.commit()
	m.replace(personal+"short/SKILL.md", "Third", "Patched")
	m.replace(personal+"lost/SKILL.md", "Third", "Patched")
	says(t, m.exits(1, "update"), "lost", "cannot be found")
	omits(t, m.exits(3, "update", "--check"), "short", "bare")
	m.holds(personal+"short/SKILL.md", "Opening", "Patched")
	m.holds(personal+"bare/SKILL.md", "Opening")
	m.holds(personal+"lost/SKILL.md", "First", "Patched")
}

func TestUpdateFromAPlainFolder(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Write("downloads/alpha.SKILL.md", skillText("alpha"))
	m.Run("add", "./downloads")
	m.replace(alpha, "Third", "Patched")
	m.replace("downloads/alpha.SKILL.md", "First", "Opening")
	m.Run("update")
	m.holds(alpha, "Opening", "Patched")
	m.remove("downloads")
	omits(t, m.exits(1, "update"), "up to date")
}

func TestAShortCommitDoesNotCutTheHistoryThatTheNextSkillNeeds(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "a", "b", "c"), newMachine(t)
	m.newSkill("a", "b", "c")
	first := u.Git("src", "rev-parse", "HEAD")
	m.Write(lockFile, fmt.Sprintf("version: 1\nskills:\n  a: {url: %[1]q, ref: main, path: a, commit: %[2]q}\n"+
		"  b: {url: %[1]q, ref: stable, path: b}\n  c: {url: %[1]q, ref: main, path: c}\n", u.url, first[:7]))
	for _, name := range []string{"a", "b", "c"} {
		u.replace("src/"+name+"/SKILL.md", "First", "Opening")
		u.commit()
	}
	u.Git("src", "branch", "stable")
	m.Run("update")
	for _, name := range []string{"a", "b", "c"} {
		m.holds(personal+name+"/SKILL.md", "Opening")
	}
}
