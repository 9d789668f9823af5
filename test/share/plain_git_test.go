package share_test

import (
	"path/filepath"
	"strings"
	"testing"
)

// commitAll commits the personal library as somebody does who uses git alone.
func (m machine) commitAll() {
	m.t.Helper()
	m.Git(m.Library(), "add", "--all")
	m.Git(m.Library(), "commit", "--no-verify", "--message=By hand")
}

var secret = "ghp_" + strings.Repeat("a1B2c3D4e5F6", 3)

func TestASecretOutsideSkillsIsNotPushed(t *testing.T) {
	a, b, remote := pair(t)
	a.Write(".skills-manager/.env", "TOKEN="+secret+"\n")
	a.commitAll()
	output := a.exits(1, "sync")
	says(t, output, ".skills-manager/.env:1")
	a.remove(".skills-manager/.env")
	a.commitAll()
	says(t, a.exits(1, "sync"), "git reset --soft")

	b.Write(".skills-manager/profiles/role.yaml", "# "+secret+"\nskills: [alpha]\n")
	refusal := b.exits(1, "sync")
	says(t, refusal, "role.yaml:1")
	omits(t, output+refusal+a.Git(remote, "log", "--patch", "main"), secret)
	b.Run("validate", "--waive", waiverIn(t, refusal))
	b.Run("sync")
}

func TestASecretInAMergeCommitIsNotPushed(t *testing.T) {
	a, b, remote := pair(t)
	b.newSkill("theirs")
	b.Run("sync")
	a.newSkill("mine")
	a.commitAll()
	a.Git(a.Library(), "fetch")
	a.Git(a.Library(), "merge", "--no-commit", "origin/main")
	a.Write(alpha, skillText("alpha", "Log in with "+secret))
	a.commitAll()
	a.newSkill("alpha")
	says(t, a.exits(1, "sync"), "holds a secret")
	omits(t, a.Git(remote, "log", "--patch", "-m", "main"), secret)
}

func TestWhatAMergeBringsFromTheRemoteIsNotOurSecret(t *testing.T) {
	a, b, _ := pair(t)
	b.Write(".skills-manager/.env", "TOKEN="+secret+"\n")
	b.commitAll()
	b.Git(b.Library(), "push")
	a.newSkill("mine")
	a.Run("sync", "--no-push")
	a.Run("sync")
}

func TestCommittedLitterNeverStopsAMerge(t *testing.T) {
	a, b, _ := pair(t)
	const litter = ".skills-manager/.DS_Store"
	a.Write(litter, "base")
	a.commitAll()
	a.Run("sync")
	b.Run("sync")
	for m, content := range map[machine]string{a: "one", b: "two"} {
		m.Write(litter, content)
		m.commitAll()
	}
	a.Run("sync")
	b.Run("sync")
}

func TestMergeAndRollbackKeepWhatALinkLeadsTo(t *testing.T) {
	a, b, remote := pair(t)
	a.Write(personal+"beta/style.md", "Be brief.\n")
	a.link("../beta/style.md", personal+"alpha/style.md")
	a.commitAll()
	a.Run("sync")
	b.Run("sync")
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	b.replace(alpha, "Third", "Closing")
	b.Run("sync")
	b.holds(alpha, "Opening", "Closing")
	says(t, a.Git(remote, "ls-tree", "main", "skills/alpha/style.md"), "120000")

	b.remove(personal + "alpha")
	b.Run("rollback", "alpha", "--to", "HEAD")
	b.holds(personal+"alpha/style.md", "Be brief.")
}

func TestHousekeepingSparesWhatTheUserStaged(t *testing.T) {
	a, _, _ := pair(t)
	a.Write(".skills-manager/diary.txt", "staged long ago\n")
	a.Git(a.Library(), "repack")
	a.newSkill("second-pack")
	a.commitAll()
	a.Git(a.Library(), "repack")
	a.Write(".skills-manager/diary.txt", "staged, and nowhere else\n")
	a.Git(a.Library(), "add", "diary.txt")
	a.Write(".gitconfig", "[gc]\nautoPackLimit = 1\npruneExpire = now\nautoDetach = false\n[maintenance]\nstrategy = gc\n")
	a.newSkill("gamma")
	a.Run("sync")
	says(t, a.Git(a.Library(), "show", ":diary.txt"), "nowhere else")
	says(t, a.Git(a.Library(), "count-objects", "-v"), "packs: 1")
}

func TestRemotesOfEitherHashFunction(t *testing.T) {
	t.Parallel()
	for theirs, ours := range map[string]string{"sha1": "sha256", "sha256": "sha1"} {
		u, m := upstream{machine: newMachine(t)}, newMachine(t)
		u.Git("", "init", "--object-format="+theirs, "src")
		u.Write(theirAlpha, skillText("alpha"))
		u.commit()
		u.Git("", "clone", "--bare", "src", "mine.git")
		m.Setenv("GIT_DEFAULT_HASH", ours)
		m.Run("init", "--remote", u.Path("mine.git"))
		m.Run("library", "add", u.Path("src"))
		m.Run("add", u.Path("src"), "--as", "copy")
		m.Run("update")
	}
}

func TestAPinFollowsAMovedTagWhenAddedAgain(t *testing.T) {
	a, _, remote := pair(t)
	a.Git(remote, "tag", "v1", "main")
	mate := newMachine(t)
	mate.Run("library", "add", remote+"#v1")
	a.newSkill("later")
	a.Run("sync")
	a.Git(remote, "tag", "--force", "v1", "main")
	mate.Run("library", "add", remote, "--pin", a.Git(remote, "rev-parse", "main"))
	mate.Run("library", "add", remote)
	mate.Run("library", "add", remote+"#v1")
	mate.holds(installed+"later/SKILL.md", "later")

	mate.Write(filepath.Join(mate.teamRoot(), "skills/.DS_Store"), "litter")
	mate.Run("sync")
	omits(t, mate.exits(0, "library", "list"), "uncommitted")
	mate.Run("library", "remove", "team")
}

func TestAPinThatCannotMoveReportsNothingReceived(t *testing.T) {
	a, _, remote := pair(t)
	a.Git(remote, "tag", "v1", "main")
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	mate := newMachine(t)
	mate.Run("library", "add", remote)
	mate.replace(filepath.Join(mate.teamRoot(), "skills/alpha/SKILL.md"), "Third", "Unsaved")
	omits(t, mate.exits(1, "library", "add", remote+"#v1"), "received", "pinned to")
}

func TestRollbackTakesNoExampleOfTheSameName(t *testing.T) {
	a, _, _ := pair(t)
	a.Write(personal+"alpha/examples/beta/SKILL.md", skillText("beta", "Only an example."))
	a.Run("sync")
	a.replace(personal+"beta/SKILL.md", "First", "Worse")
	a.Run("sync")
	a.Run("rollback", "beta", "--to", "HEAD~1")
	omits(t, a.Read(personal+"beta/SKILL.md"), "Only an example.", "Worse")
}

func TestAddNamesFilesThatGitLFSHolds(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/alpha"), newMachine(t)
	u.Write("src/skills/alpha/logo.png", "version https://git-lfs.github.com/spec/v1\noid sha256:"+strings.Repeat("0", 64)+"\nsize 9\n")
	u.commit()
	says(t, m.exits(0, "add", u.url), "logo.png", "Git LFS")
}

func TestSyncNamesWhatGitIgnoresInASkill(t *testing.T) {
	a, _, _ := pair(t)
	a.Write(".skills-manager/.git/info/exclude", "build/\n*.log\n__pycache__\n")
	a.newSkill("gamma")
	for _, name := range []string{"gamma/build/template.txt", "gamma/__pycache__/a.pyc", "alpha/unchanged.log"} {
		a.Write(personal+name, "Content.\n")
	}
	output := a.exits(0, "sync")
	says(t, output, "git ignores", "skills/gamma/build/")
	omits(t, output, "pycache", "unchanged.log")
}

func TestAShallowRemoteIsALibraryToo(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/alpha"), newMachine(t)
	u.commit()
	u.Git("", "clone", "--depth=1", "--no-local", "src", "shallow")
	m.Write(".git", "gitdir: gone\n") // nor does the working folder's repository matter
	m.Run("library", "add", u.Path("shallow"))
	m.holds(installed+"alpha/SKILL.md", "alpha")
}
