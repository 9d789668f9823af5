package share_test

import (
	"crypto/rand"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestAddChoosesAmongSkillsAtAnyDepth(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "a/b/c/deep", "skills/near", ".claude/skills/near", "skills/near/examples/inner"), newMachine(t)
	listed := m.exits(0, "add", u.url, "--list")
	says(t, listed, "deep", "near")
	omits(t, listed, "inner")
	m.keeps(func() {
		says(t, m.exits(2, "add", u.url), "--skill", "--all")
		says(t, m.exits(1, "add", u.url, "--skill", "deeep"), `did you mean "deep"`)
		m.Run("add", u.url, "--all", "--preview")
	})
	m.Run("add", u.url+"@deep")
	m.lacks(personal + "near")
	m.Run("add", u.url, "--all")
	m.holds(lockFile, "path: a/b/c/deep", "path: skills/near\n", "commit: "+u.Git("src", "rev-parse", "HEAD"), "digest: sha256:")
	m.Run("undo")
	m.lacks(personal + "near")
	omits(t, m.Read(lockFile), "near")
}

func TestSpellingsKeepHostAndTransport(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/short", "skills/secure", "skills/shell"), newMachine(t)
	u.Git("src", "switch", "--create", "feature/x")
	u.Write("src/skills/page/SKILL.md", skillText("page"))
	u.commit()
	u.Git("src", "switch", "main")
	m.Setenv("GIT_ALLOW_PROTOCOL", "file")
	for _, url := range []string{"https://github.com/owner/repo.git", "https://git.example.invalid/owner/repo", "git@git.example.invalid:owner/repo.git"} {
		m.Git("", "config", "--global", "--add", "url."+u.url+".insteadOf", url)
	}
	m.Run("add", "owner/repo@short")
	m.Run("add", "https://git.example.invalid/owner/repo#main", "--skill", "secure")
	m.Run("add", "git@git.example.invalid:owner/repo.git", "--skill", "shell")
	m.Run("add", "https://git.example.invalid/owner/repo/tree/feature/x/skills/page")
	m.remove(personal + "shell")
	m.Run("update", "shell")
	m.Run("update", "--check")
	m.holds(installed+"shell/SKILL.md", "shell")
	m.holds(lockFile, "url: https://github.com/owner/repo.git", "url: https://git.example.invalid/owner/repo\n",
		"url: git@git.example.invalid:owner/repo.git", "ref: feature/x")
}

func TestMarketplacePlugins(t *testing.T) {
	t.Parallel()
	far, market, m := newUpstream(t, "tools/skills/remote", "other"), newUpstream(t, "plugins/docs/skills/pdf", "plugins/docs/skills/sheets", "loose"), newMachine(t)
	market.Write("src/.claude-plugin/marketplace.json", `{"name": "m", "metadata": {"pluginRoot": "./plugins"}, "plugins": [
		{"name": "docs", "source": "./docs"},
		{"name": "far", "source": {"source": "git-subdir", "url": "`+filepath.ToSlash(far.url)+`", "path": "tools"}}]}`)
	market.commit()
	says(t, m.exits(0, "add", market.url, "--list"), "pdf", "far")
	m.Run("add", market.url, "--skill", "docs", "--skill", "remote")
	m.holds(lockFile, "  pdf:", "  sheets:", "path: tools/skills/remote")
	omits(t, m.Read(lockFile), "loose", "other")
}

func TestSameNameFromTwoSources(t *testing.T) {
	t.Parallel()
	first, second, m := newUpstream(t, "review"), newUpstream(t, "review"), newMachine(t)
	m.Run("add", first.url)
	m.keeps(func() { says(t, m.exits(1, "add", second.url), "--as") })
	m.Run("add", second.url, "--as", "other-review")
	for u, word := range map[upstream]string{first: "Opening", second: "Initial"} {
		u.replace("src/review/SKILL.md", "First", word)
		u.commit()
	}
	m.Run("update")
	m.holds(installed+"review/SKILL.md", "Opening")
	m.holds(personal+"other-review/SKILL.md", "Initial", "name: other-review")
}

func TestLockIsTheSameUnderAnyCheckoutSetting(t *testing.T) {
	t.Parallel()
	u, a, b := newUpstream(t), newMachine(t), newMachine(t)
	u.Write("src/shared/text.md", skillText("linked"))
	u.link("../shared/text.md", "src/linked/SKILL.md")
	u.link(".", "src/linked/loop")
	u.commit()
	b.Git("", "config", "--global", "core.autocrlf", "true")
	b.Git("", "config", "--global", "core.symlinks", "false")
	for _, m := range []machine{a, b} {
		says(t, m.exits(0, "add", u.url), "loop")
		m.holds(personal+"linked/SKILL.md", "First step.\n")
	}
	if a.Read(lockFile) != b.Read(lockFile) {
		t.Errorf("the locks differ:\n%s\n%s", a.Read(lockFile), b.Read(lockFile))
	}
}

func TestUntrustedContentIsRefused(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "leaky"), newMachine(t)
	u.Write("dummy.txt", "outside\n")
	u.link("../../dummy.txt", "src/leaky/data.txt")
	u.Write("src/climber/SKILL.md", strings.Replace(skillText("climber"), "name: climber", "name: ../x", 1))
	u.Write("src/risky/SKILL.md", skillText("risky", flagged))
	for _, state := range []string{"as a folder", "as a commit"} {
		t.Log(state)
		m.keeps(func() { says(t, m.exits(1, "add", u.url, "--all"), "outside the skill's repository", "../x", "curl") })
		u.commit()
	}
	m.Run("validate", "--waive", waiverIn(t, m.exits(1, "add", u.url+"@risky")))
	m.Run("add", u.url+"@risky")
}

func TestOnlyNeededBlobsAreFetched(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "skills/small"), newMachine(t)
	large := make([]byte, 4<<20)
	_, _ = rand.Read(large)
	u.Write("src/assets/video.bin", string(large))
	u.commit()
	m.Setenv("XDG_CACHE_HOME", m.Mkdir("cache"))
	m.Run("add", u.url)
	var cached int64
	err := filepath.Walk(m.Path("cache"), func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			cached += info.Size()
		}
		return err
	})
	if err != nil || cached > 1<<20 {
		t.Errorf("the cache holds %d bytes: %v", cached, err)
	}
}

func TestALockWithMarkersIsAnErrorAndStays(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "one", "two"), newMachine(t)
	m.Run("add", u.url+"@one")
	m.replace(lockFile, "  one:", "<<<<<<< HEAD\n=======\n>>>>>>> other\n  one:")
	m.keeps(func() { says(t, m.exits(1, "add", u.url+"@two"), "skills.lock:3", "conflict markers") })
}

func TestAddCopiesFromAnotherLibraryIntoAProject(t *testing.T) {
	t.Parallel()
	u, m := newUpstream(t, "pinned"), newMachine(t)
	m.Run("add", u.url)
	m.newSkill("mine")
	m.Git("", "init", "work")
	m.Cwd = m.Path("work")
	m.Run("init", "--project", "--tools", "claude-code")
	m.Run("add", "mine", "--project")
	m.Run("add", "personal@pinned", "--project")
	m.holds("work/.claude/skills/mine/SKILL.md", "mine")
	u.replace("src/pinned/SKILL.md", "First", "Opening")
	u.commit()
	m.Run("update", "--project")
	m.holds("work/.claude/skills/pinned/SKILL.md", "Opening")
	m.holds(installed+"pinned/SKILL.md", "First")
}
