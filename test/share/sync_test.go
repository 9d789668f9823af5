package share_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// pair returns two machines that share a library with the skills alpha and beta.
func pair(t *testing.T) (a, b machine, remote string) {
	t.Helper()
	t.Parallel()
	remote = newRemote(t)
	a = joined(t, remote)
	a.newSkill("alpha", "beta")
	a.Run("sync")
	return a, joined(t, remote), remote
}

const alpha = personal + "alpha/SKILL.md"

func TestSecondMachineIsOneCommand(t *testing.T) {
	a, b, remote := pair(t)
	b.holds(installed+"alpha/SKILL.md", "First step.")
	says(t, a.Git(remote, "log", "--format=%s", "main"), "Add alpha, beta")
	if status := b.Git(b.Library(), "status", "--porcelain"); status != "" {
		t.Errorf("the second machine has something to commit:\n%s", status)
	}
}

func TestJoiningAsksBeforePublishingAndLosesNeitherSide(t *testing.T) {
	a, _, remote := pair(t)
	c := newMachine(t)
	c.Run("init")
	c.newSkill("private")
	says(t, c.exits(1, "init", "--remote", remote), "private", "--yes")
	c.Run("sync")
	omits(t, a.Git(remote, "ls-tree", "-r", "main"), "private")

	c.Run("init", "--remote", remote, "--yes")
	c.holds(installed+"alpha/SKILL.md", "alpha")
	a.Run("sync")
	a.holds(installed+"private/SKILL.md", "private")
}

func TestDivergedClonesConverge(t *testing.T) {
	a, b, _ := pair(t)
	a.replace(alpha, "First", "Opening")
	a.replace(alpha, "1.0.0", "1.1.0")
	a.Mkdir(personal + "ops")
	if err := os.Rename(a.Path(personal+"alpha"), a.Path(personal+"ops/alpha")); err != nil {
		t.Fatal(err)
	}
	a.Run("sync")
	b.replace(alpha, "Third", "Closing")
	b.replace(alpha, "1.0.0", "1.0.1")
	b.replace(alpha, "Explains", "Shows")
	b.newSkill("gamma")
	b.keeps(func() { says(t, b.exits(0, "sync", "--preview"), "alpha", "gamma") })
	b.Run("sync")
	a.Run("sync")
	for _, m := range []machine{a, b} {
		m.holds(personal+"ops/alpha/SKILL.md", "Opening", "Closing", "Shows", "version: 1.1.1")
		m.holds(installed+"alpha/SKILL.md", "Opening", "Closing")
	}
}

func TestConflictChangesNothingUntilSettled(t *testing.T) {
	for side, want := range map[string]string{"--ours": "Mine", "--theirs": "Yours"} {
		t.Run(side, func(t *testing.T) {
			a, b, remote := pair(t)
			a.replace(alpha, "First", "Yours")
			a.replace(alpha, "Third", "Closing")
			a.Run("sync")
			b.replace(alpha, "First", "Mine")
			b.keeps(func() {
				says(t, b.exits(1, "sync"), "alpha", "Mine step", "Yours step", "--ours", "--theirs", "by hand")
			})
			b.Run("sync", side)
			a.Run("sync")
			a.holds(installed+"alpha/SKILL.md", want, "Closing")
			history := a.Git(remote, "log", "--patch", "main")
			says(t, history, "Mine", "Yours")
			omits(t, history, "<<<<<<<")
		})
	}
}

func TestMarkersFromAMergeByHandGoNowhere(t *testing.T) {
	a, b, remote := pair(t)
	a.replace(alpha, "First", "Yours")
	a.Run("sync")
	b.replace(alpha, "First", "Mine")
	b.exits(1, "sync")
	b.Wait(b.Program("git", "-C", b.Library(), "merge", "origin/main"))
	says(t, b.exits(1, "sync"), "merge is not finished")
	b.Git(b.Library(), "commit", "--all", "--no-verify", "--message=Careless")
	says(t, b.exits(1, "sync"), "conflict markers")
	omits(t, b.Read(installed+"alpha/SKILL.md")+a.Git(remote, "log", "--patch", "main"), "<<<<<<<")

	b.Write(alpha, strings.Replace(skillText("alpha"), "First", "Agreed", 1))
	b.Run("sync")
	a.Run("sync")
	a.holds(installed+"alpha/SKILL.md", "Agreed")
}

func TestDeletionAgainstAnEditIsAConflict(t *testing.T) {
	a, b, _ := pair(t)
	a.remove(personal + "alpha")
	a.Run("sync")
	b.Write(personal+"alpha/notes.md", "Kept.\n")
	says(t, b.exits(1, "sync"), "changed here and deleted there")
	b.Run("sync", "--ours")
	a.Run("sync")
	a.holds(alpha, "First")
	a.holds(personal+"alpha/notes.md", "Kept")
}

func TestNeighboursInTheLockAndAProfileNeverConflict(t *testing.T) {
	a, b, _ := pair(t)
	const profile = ".skills-manager/profiles/role.yaml"
	a.Write(profile, "skills:\n  - alpha\n")
	a.Run("sync")
	b.Run("sync")
	source := newUpstream(t, "one", "two")
	for m, name := range map[machine]string{a: "one", b: "two"} {
		m.Run("add", source.url, "--skill", name)
		m.Write(profile, m.Read(profile)+"  - "+name+"\n")
		m.Run("sync")
	}
	source.remove("src") // teammates need no access to it
	a.Run("sync")
	b.Run("sync")
	for _, m := range []machine{a, b} {
		m.holds(lockFile, "  one:", "  two:")
		m.holds(profile, "- one", "- two")
		m.holds(installed+"one/SKILL.md", "one")
		m.holds(installed+"two/SKILL.md", "two")
	}
}

func TestOnlyValidLibraryContentIsPushed(t *testing.T) {
	a, _, remote := pair(t)
	a.newSkill("good")
	a.Write(personal+"broken/SKILL.md", "---\nname: broken\n")
	a.Write(".skills-manager/profiles/bad.yaml", "skils: [a]\n")
	a.Write(".skills-manager/diary.txt", "private\n")
	a.Git(a.Library(), "add", "diary.txt")
	a.Write("elsewhere/linked/SKILL.md", skillText("linked"))
	a.link(a.Path("elsewhere/linked"), personal+"linked")
	says(t, a.exits(1, "sync"), "broken/SKILL.md:1", "bad.yaml:1")
	pushed := a.Git(remote, "ls-tree", "-r", "main")
	says(t, pushed, "skills/good")
	omits(t, pushed, "broken", "bad.yaml", "diary", "linked")
	says(t, a.Git(a.Library(), "status", "--porcelain"), "A  diary.txt")
}

func TestASecretInAnEarlierCommitIsNotPushed(t *testing.T) {
	a, _, remote := pair(t)
	a.Write(alpha, skillText("alpha", "Log in with "+secret))
	a.Git(a.Library(), "commit", "--all", "--no-verify", "--message=Oops")
	a.Write(alpha, skillText("alpha", "Log in."))
	output := a.exits(1, "sync")
	says(t, output, "git reset --soft")
	omits(t, output+a.Git(remote, "log", "--patch", "main"), secret)
	a.Git(a.Library(), "reset", "--soft", "origin/main")
	a.Run("sync")
}

func TestIncomingSkillsPassTheAuditFirst(t *testing.T) {
	a, b, _ := pair(t)
	a.Write(alpha, skillText("alpha", flagged))
	a.Git(a.Library(), "commit", "--all", "--no-verify", "--message=Unchecked")
	a.Git(a.Library(), "push")
	var output string
	b.keeps(func() {
		output = b.exits(1, "sync")
		b.Run("apply")
	})
	b.Run("validate", "--waive", waiverIn(t, output))
	b.Run("sync")
	b.holds(installed+"alpha/SKILL.md", flagged)
}

func waiverIn(t *testing.T, output string) string {
	t.Helper()
	says(t, output, "--waive ")
	_, rest, _ := strings.Cut(output, "--waive ")
	id, _, _ := strings.Cut(rest, "`")
	return id
}

func TestDeletingMostOfALibraryNeedsAYes(t *testing.T) {
	a, b, remote := pair(t)
	a.remove(personal)
	says(t, a.exits(1, "sync"), "alpha, beta", "--yes")
	says(t, a.Git(remote, "ls-tree", "-r", "main"), "alpha")
	a.holds(installed+"alpha/SKILL.md", "alpha")
	a.Run("sync", "--yes")
	b.Run("sync")
	b.lacks(alpha)
}

func TestALostRaceIsRetried(t *testing.T) {
	a, b, remote := pair(t)
	b.newSkill("rival")
	b.Run("sync", "--no-push")
	// The rival's push lands between this machine's fetch and its push.
	a.script(".skills-manager/.git/hooks/pre-push", "rm \"$0\"\nunset GIT_DIR\ngit -C '"+filepath.ToSlash(b.Library())+"' push --quiet\n")
	a.newSkill("mine")
	a.Run("sync")
	says(t, a.Git(remote, "ls-tree", "-r", "main"), "rival", "mine")
	a.holds(installed+"rival/SKILL.md", "rival")
}

func TestRejectedPushThenReview(t *testing.T) {
	a, b, remote := pair(t)
	guard := filepath.Join(remote, "hooks", "update")
	a.script(guard, "[ \"$1\" != refs/heads/main ] || { echo 'main is protected' >&2; exit 1; }\n")
	a.newSkill("proposed")
	says(t, a.exits(1, "sync"), "rejected the push", "main is protected", "--branch")
	a.holds(installed+"proposed/SKILL.md", "proposed")
	a.Run("sync", "--no-push")
	a.Run("sync", "--branch", "review")
	a.remove(guard)

	a.replace(alpha, "First", "Opening")
	a.Run("sync") // still under review
	omits(t, a.Git(remote, "ls-tree", "-r", "main"), "proposed")

	// Both sides merge the other, which gives two merge bases.
	b.replace(alpha, "Third", "Closing")
	b.Run("sync")
	a.Run("sync", "--no-push")
	b.Git(b.Library(), "merge", "--no-edit", "origin/review")
	b.replace(alpha, "Opening", "Reviewed")
	b.Run("sync")
	a.Run("sync")
	a.holds(alpha, "Reviewed", "Closing")
	a.newSkill("direct")
	a.Run("sync")
	says(t, a.Git(remote, "ls-tree", "-r", "main"), "direct")
}

func TestARewrittenRemoteIsNotFilledAgain(t *testing.T) {
	a, b, remote := pair(t)
	a.newSkill("regretted")
	a.Run("sync")
	b.Run("sync")
	a.Git(remote, "update-ref", "refs/heads/main", "main^")
	says(t, b.exits(1, "sync"), "rewritten")
	omits(t, a.Git(remote, "ls-tree", "-r", "main"), "regretted")
}

func TestUndoStopsAtASync(t *testing.T) {
	a, b, _ := pair(t)
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	b.Run("sync")
	b.keeps(func() { says(t, b.exits(1, "undo"), "rollback") })
}

func TestCheckoutLineEndingsAndNoIdentity(t *testing.T) {
	a, _, remote := pair(t)
	c := newMachine(t)
	c.Write(".gitconfig", "[core]\nautocrlf = true\n[user]\nuseConfigOnly = true\n[safe]\nbareRepository = explicit\n")
	c.Run("init", "--remote", remote)
	c.Write(alpha, strings.ReplaceAll(skillText("alpha", "From Windows."), "\n", "\r\n"))
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	c.Run("sync")
	c.Run("add", newUpstream(t, "one").url)
	a.Run("sync")
	a.holds(alpha, "Opening step.\n", "From Windows.\n")
}

func TestAnEmptiedLibraryWithoutARemotePrunesNothing(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	m.Run("init")
	m.newSkill("alpha", "beta")
	m.Run("sync")
	m.remove(personal)
	m.exits(1, "sync")
	m.holds(installed+"alpha/SKILL.md", "alpha")
}

func TestMarkersInASupportingFileGoNowhere(t *testing.T) {
	a, _, remote := pair(t)
	a.Write(personal+"alpha/notes.md", "<<<<<<< HEAD\nmine\n=======\nyours\n>>>>>>> origin/main\n")
	says(t, a.exits(1, "sync"), "notes.md:1", "conflict markers")
	a.Try("apply")
	a.lacks(installed + "alpha/notes.md")
	omits(t, a.Git(remote, "ls-tree", "-r", "main"), "notes.md")
}

func TestSyncFinishesAfterAKillBetweenCommitAndIndex(t *testing.T) {
	a, b, _ := pair(t)
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	a.Git(a.Library(), "read-tree", "HEAD^")
	b.Run("sync")
	b.replace(alpha, "Third", "Closing")
	b.Run("sync")
	a.Run("sync")
	a.holds(alpha, "Opening", "Closing")
}
