package share_test

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAReviewThatFailedToStartNeverGoesToMain(t *testing.T) {
	a, b, remote := pair(t)
	unreviewed := func(word string) { omits(t, a.Git(remote, "log", "--patch", "main"), word) }
	b.replace(alpha, "First", "Yours")
	b.Run("sync")
	a.replace(alpha, "First", "Mine")
	a.exits(1, "sync", "--branch", "review")
	says(t, a.exits(0, "sync", "--ours"), "pushed to review")
	unreviewed("Mine")

	b.newSkill("offline")
	if err := os.Rename(remote, remote+".away"); err != nil {
		t.Fatal(err)
	}
	b.exits(1, "sync", "--branch", "second")
	if err := os.Rename(remote+".away", remote); err != nil {
		t.Fatal(err)
	}
	b.Run("sync")
	unreviewed("offline")

	c := joined(t, remote)
	c.Write(personal+"mended/SKILL.md", "---\nname: mended\n")
	c.exits(1, "sync", "--branch", "third")
	c.exits(1, "sync")
	c.newSkill("mended")
	c.Run("sync")
	unreviewed("mended")
}

func TestASquashedReviewLeavesTheCloneInStep(t *testing.T) {
	a, b, remote := pair(t)
	a.newSkill("proposed")
	a.Run("sync", "--branch", "review")
	b.Git(b.Library(), "fetch")
	b.Git(b.Library(), "merge", "--squash", "origin/review")
	b.Git(b.Library(), "commit", "--no-verify", "--message=Squashed")
	b.Git(b.Library(), "push", "origin", "main", ":review")
	a.script(filepath.Join(remote, "hooks", "update"), "exit 1\n")
	a.Run("sync")
	says(t, a.exits(0, "sync"), "in step")
	omits(t, a.exits(0, "library", "list"), "ahead", "uncommitted")
	a.holds(installed+"proposed/SKILL.md", "proposed")
}

func TestABranchThatTheRemoteDroppedIsNotMadeAgain(t *testing.T) {
	a, b, remote := pair(t)
	a.Git(remote, "branch", "--move", "main", "trunk")
	a.newSkill("later")
	for range 2 {
		says(t, a.exits(1, "sync"), "has no branch main", "git branch --set-upstream-to origin/trunk")
	}
	omits(t, a.Git(remote, "branch"), "main")
	a.Git(a.Library(), "branch", "--set-upstream-to", "origin/trunk")
	says(t, a.exits(0, "sync"), "pushed to trunk")
	says(t, b.exits(0, "sync", "--branch", "main"), "pushed to main")

	b.Git(b.Library(), "switch", "--create", "topic")
	says(t, b.exits(0, "sync"), "pushed to topic")
}

func TestAnEmptyRemoteCanStartWithAReview(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Run("library", "add", newRemote(t))
	for _, args := range [][]string{{"sync", "--branch", "review"}, {"sync"}} {
		m.Write(filepath.Join(m.teamRoot(), "skills/alpha/SKILL.md"), skillText("alpha", args...))
		says(t, m.exits(0, args...), "pushed to review")
	}
}

func TestBranchNamesThatCannotBe(t *testing.T) {
	a, _, _ := pair(t)
	a.newSkill("proposed")
	a.exits(2, "sync", "--branch", "HEAD")
	says(t, a.exits(1, "sync", "--branch", "main/below"), "rejected the push")
}
