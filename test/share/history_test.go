package share_test

import "testing"

func TestRollbackOfAPurgedSkillRestoresItsSource(t *testing.T) {
	source := newUpstream(t, "skills/pdf", "skills/other")
	m := joined(t, newRemote(t))
	m.Run("add", source.url, "--skill", "pdf")
	m.replace(personal+"pdf/SKILL.md", "Third", "Patched")
	m.Run("sync")
	m.Run("remove", "pdf", "--purge")
	m.Run("add", source.url, "--skill", "other")
	m.Run("sync", "--yes")

	m.keeps(func() { says(t, m.exits(0, "rollback", "pdf", "--to", "1.0.0", "--preview"), "skills.lock") })
	m.Run("rollback", "pdf", "--to", "1.0.0")
	m.holds(lockFile, "skills/pdf", "skills/other")
	source.replace("src/skills/pdf/SKILL.md", "First", "Opening")
	source.commit()
	m.Run("update")
	m.holds(installed+"pdf/SKILL.md", "Opening", "Patched")
}

func TestSyncClaimsNoPushWhileAReviewWaits(t *testing.T) {
	a, _, _ := pair(t)
	a.newSkill("proposed")
	says(t, a.exits(0, "sync", "--branch", "review"), "pushed to review")
	again := a.exits(0, "sync")
	says(t, again, "waits for review in review", "proposed")
	omits(t, again, "pushed")
}

func TestAChangeToATeamLibraryPointsToSync(t *testing.T) {
	_, _, remote := pair(t)
	m := newMachine(t)
	m.Run("library", "add", remote)
	says(t, m.exits(0, "profile", "new", "role", "alpha", "--team", "team"), "next: skills-manager sync")
	says(t, m.exits(0, "profile", "add", "role", "beta"), "next: skills-manager sync")
	says(t, m.exits(0, "profile", "add", "default", "debugging"), "next: skills-manager apply")
	says(t, m.exits(0, "validate", "team"), "Checked 2 skills")
}
