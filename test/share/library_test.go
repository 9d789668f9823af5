package share_test

import (
	"os"
	"path/filepath"
	"testing"
)

func (m machine) teamRoot() string {
	m.t.Helper()
	var listed struct {
		Libraries []struct{ Layer, Path string }
	}
	m.JSON(&listed, "library", "list")
	for _, library := range listed.Libraries {
		if library.Layer == "team" {
			return library.Path
		}
	}
	m.t.Fatalf("no team library in %+v", listed)
	return ""
}

func TestTeamLibraryStacksUnderThePersonalOne(t *testing.T) {
	a, _, remote := pair(t)
	a.Write(".skills-manager/profiles/role.yaml", "skills: [alpha]\n")
	a.Run("sync")

	mate := newMachine(t)
	mate.keeps(func() { says(t, mate.exits(0, "library", "add", remote, "--preview"), "alpha") })
	mate.Run("library", "add", remote)
	mate.Run("library", "add", remote)
	mate.holds(installed+"alpha/SKILL.md", "alpha")
	says(t, mate.exits(0, "profile", "list"), "role")

	mate.newSkill("private")
	mate.replace(filepath.Join(mate.teamRoot(), "skills/alpha/SKILL.md"), "First", "Opening")
	says(t, mate.exits(1, "library", "remove", "team"), "--force")
	mate.Run("sync")
	omits(t, a.Git(remote, "ls-tree", "-r", "main"), "private")
	a.Run("sync")
	a.holds(installed+"alpha/SKILL.md", "Opening")

	mate.Run("library", "remove", "team")
	mate.lacks(installed + "alpha")
	mate.holds(installed+"private/SKILL.md", "private")
	mate.Run("undo")
	mate.holds(installed+"alpha/SKILL.md", "Opening")
	mate.Run("sync")
}

func TestPinnedLibraryStaysUntilMoved(t *testing.T) {
	a, _, remote := pair(t)
	a.Git(remote, "tag", "v1", "main")
	a.newSkill("later")
	a.Run("sync")
	mate := newMachine(t)
	says(t, mate.exits(1, "library", "add", remote+"#v9"), "v9")
	mate.Run("library", "add", remote+"#v1")
	says(t, mate.exits(0, "sync"), "v1")
	mate.lacks(installed + "later")
	mate.Run("library", "add", remote)
	mate.holds(installed+"later/SKILL.md", "later")
	mate.Run("library", "add", remote, "--pin", a.Git(remote, "rev-parse", "--short", "v1"))
	mate.lacks(installed + "later")
}

func TestDeletedCloneReturnsOnItsBranch(t *testing.T) {
	a, _, remote := pair(t)
	a.Git(remote, "branch", "stable", "main")
	a.newSkill("later")
	a.Run("sync")
	mate := newMachine(t)
	mate.Run("library", "add", remote+"#stable")
	if err := os.RemoveAll(mate.teamRoot()); err != nil {
		t.Fatal(err)
	}
	mate.Run("sync")
	says(t, mate.exits(0, "library", "list", "--json"), `"branch": "stable"`)
	mate.lacks(installed + "later")
}

func TestEmptyTeamLibraryCanBeFilled(t *testing.T) {
	t.Parallel()
	remote, founder, mate := newRemote(t), newMachine(t), newMachine(t)
	founder.Run("library", "add", remote)
	killed := filepath.Join(filepath.Dir(founder.teamRoot()), ".clone-1")
	founder.Mkdir(killed)
	founder.Run("library", "add", remote, "--name", "again")
	founder.lacks(killed)
	founder.Write(filepath.Join(founder.teamRoot(), "skills/alpha/SKILL.md"), skillText("alpha"))
	founder.Run("sync")
	mate.Run("library", "add", remote)
	mate.holds(installed+"alpha/SKILL.md", "alpha")
}

func TestLibraryThatFailsTheAuditIsNotAdded(t *testing.T) {
	t.Parallel()
	team, mate := newUpstream(t), newMachine(t)
	team.Write("src/skills/alpha/SKILL.md", skillText("alpha", flagged))
	team.commit()
	output := mate.exits(1, "library", "add", team.url)
	mate.Run("apply")
	mate.lacks(installed + "alpha")
	mate.Run("validate", "--waive", waiverIn(t, output))
	mate.Run("library", "add", team.url)
	mate.holds(installed+"alpha/SKILL.md", flagged)
}

func TestRollbackIsANewHigherVersion(t *testing.T) {
	a, b, _ := pair(t)
	a.replace(alpha, "1.0.0", "2.0.0")
	a.replace(alpha, "First", "Worse")
	a.Write(personal+"alpha/extra.md", "More.\n")
	a.Run("sync")
	a.Git(a.Library(), "tag", "release")
	says(t, a.exits(0, "log", "alpha"), "2.0.0", "1.0.0", "Test", "Update alpha")
	says(t, a.exits(1, "rollback", "alpha", "--to", "3.0.0"), "log alpha")

	a.keeps(func() { says(t, a.exits(0, "rollback", "alpha", "--to", "1.0.0", "--preview"), "+First step.") })
	a.Run("rollback", "alpha", "--to", "1.0.0")
	a.holds(installed+"alpha/SKILL.md", "First step.", "version: 2.0.1")
	a.lacks(personal + "alpha/extra.md")
	a.Run("validate")
	a.remove(personal + "beta")
	a.Run("sync")

	b.Run("sync")
	b.holds(alpha, "First step.", "2.0.1")
	b.Run("rollback", "beta", "--to", "HEAD~1")
	b.holds(installed+"beta/SKILL.md", "beta")
}

func TestACopyOfATeamSkillFollowsTheTeam(t *testing.T) {
	a, _, remote := pair(t)
	mate := newMachine(t)
	mate.Run("library", "add", remote)
	mate.Run("add", "team@alpha", "--as", "my-alpha")
	mate.replace(personal+"my-alpha/SKILL.md", "Third", "Patched")
	a.replace(alpha, "First", "Opening")
	a.Run("sync")
	says(t, mate.exits(0, "library", "list", "--fetch"), "1 behind")
	mate.Run("update")
	mate.holds(installed+"my-alpha/SKILL.md", "name: my-alpha", "Opening", "Patched")
}
