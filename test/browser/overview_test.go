package browser

import (
	"fmt"
	"net/url"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestTogglePreviewApplyUndo(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	b.shows("#bar", "Everything is up to date")
	before := s.Snapshot(".claude")

	b.click(cell("alpha", "continue"))
	b.has(cell("alpha", "continue") + ".pending[title='pending removal']")
	b.has(cell("alpha", "claude-code") + ".current")
	b.click("#row-code-reviewer .switch")
	b.shows("#bar", "Staged", "2 to install", "1 to remove")
	b.click("#review")
	b.shows("#drawer", "~/.continue/skills/alpha", "+name: code-reviewer")
	if changes := before.Diff(s.Snapshot(".claude")); len(changes) > 0 {
		t.Fatalf("staging wrote: %v", changes)
	}

	b.click("#drawer .primary")
	b.shows("#toast", "Applied 3 changes")
	b.has(cell("alpha", "continue") + ".excluded")
	installed(t, s, claude, "alpha", "beta", "code-reviewer", "gamma")
	installed(t, s, continued, "beta", "code-reviewer", "gamma")
	s.Run("apply", "--check")

	b.click("#undo")
	b.has(cell("alpha", "continue") + ".current")
	installed(t, s, continued, "alpha", "beta", "gamma")
	if changes := before.Diff(s.Snapshot(".claude")); len(changes) > 0 {
		t.Fatalf("undo left: %v", changes)
	}
	s.Run("apply", "--check")
}

func TestStagedChangesCanBeTakenBack(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	b.click(cell("beta", "continue"))
	b.click(cell("beta", "continue") + ".pending")
	b.shows("#bar", "Everything is up to date")

	b.click("#row-alpha .switch")
	b.click("#discard")
	b.shows("#bar", "Everything is up to date")

	// Steps that cancelled out do not overrule a later command.
	b.click("#row-gamma .switch")
	b.click("#row-gamma .switch[aria-checked=false]")
	b.has("#row-gamma .switch[aria-checked=true]")
	s.Run("remove", "gamma")
	b.has(cell("gamma", "continue") + ".excluded")
	b.shows("#bar", "Everything is up to date")
}

func TestApplyAsksAgainWhenThePlanHasChanged(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	b.click("#row-alpha .switch")
	b.shows("#bar", "Staged")
	b.click("#review")
	b.shows("#drawer", "2 to remove")

	s.Write(library+"beta/SKILL.md", skillText("beta", "", "A line that nobody has seen."))
	b.click("#drawer .primary")
	b.shows("#drawer", "nothing was applied", "2 to update", "+A line that nobody has seen.")
	installed(t, s, claude, "alpha", "beta", "gamma")
	contains(t, s.Read(claude+"beta/SKILL.md"), "second thing")

	b.click("#drawer .primary")
	b.shows("#toast", "Applied 4 changes")
	installed(t, s, claude, "beta", "gamma")
	contains(t, s.Read(claude+"beta/SKILL.md"), "nobody has seen")
}

func TestHuntingASkill(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	b.click("#all-off")
	b.apply()
	installed(t, s, claude)

	b.click("#row-beta .switch")
	b.apply()
	installed(t, s, claude, "beta")

	// Off for all, then on for one, in a single stage.
	b.click("#all-off")
	b.click(cell("beta", "continue") + ".pending")
	b.has(cell("beta", "continue") + ".current")
	b.apply()
	installed(t, s, claude)
	installed(t, s, continued, "beta")

	b.click("#reset")
	b.apply()
	installed(t, s, claude, "alpha", "beta", "gamma")
	installed(t, s, continued, "alpha", "beta", "gamma")
}

func TestTogglingProfiles(t *testing.T) {
	s := newHome(t)
	s.Write(".skills-manager/profiles/server.yaml", "skills: [\"tag:backend\"]\n")
	b := open(t, s, "")
	b.click("[data-profile=server]")
	b.shows("#bar", "no file does")
	b.click("[data-profile=default]")
	b.shows("#bar", "2 to remove")
	b.apply()
	installed(t, s, claude, "alpha", "gamma")
	contains(t, s.Run("status").Stdout, "Profile: server")
}

func TestStatesFiltersAndWhy(t *testing.T) {
	s := newHome(t)
	s.Mkdir(".cursor")
	s.Run("apply")
	s.Run("remove", "beta", "--tools", "cursor")
	b := open(t, s, "?layer=personal")
	b.has(cell("beta", "cursor") + ".leaked")

	// All of this appears without a reload.
	s.Write(continued+"alpha/SKILL.md", "my own words\n")
	s.Write(library+"delta/SKILL.md", skillText("delta", "", "New."))
	s.Write(continued+"delta/SKILL.md", "somebody else's\n")
	s.Write(library+"gamma/SKILL.md", "---\nname: gamma\n<<<<<<< ours\n")
	b.has(cell("alpha", "continue") + ".edited")
	b.has(cell("delta", "claude-code") + ".pending")
	b.has(cell("delta", "continue") + ".conflict")
	b.has(cell("gamma", "continue") + ".failed")
	b.until(`new Set(["edited", "pending", "conflict", "failed", "leaked", "current"].map(s => document.querySelector("#grid ." + s).innerHTML)).size === 6`)

	b.click(cell("alpha", "continue"))
	b.shows("#drawer", "edited", "skills-manager collect alpha")
	b.press(kb.Escape)
	b.click("#row-beta [data-tool=claude-code] .why")
	b.shows("#drawer", "installed and up to date", "~/.claude/skills")
	b.click("#turn")
	b.has(cell("beta", "claude-code") + "[aria-pressed=false]")
	b.click("#discard")

	b.click("[name=state][value=edited]")
	b.rows("alpha")
	b.click("[name=state][value='']")
	b.rows("alpha", "beta", "delta", "gamma")
	b.choose("[name=tag]", "front")
	b.rows("beta")
	b.write("#search", "no such thing")
	b.shows("#skills", "No skill matches")
	b.click(".empty a")
	b.has("#row-code-reviewer")
	b.write("#search", "DELT handles")
	b.rows("delta")
}

func TestKeyboardAlone(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	b.press("/")
	b.has("#search:focus")
	b.fill(":focus", "beta")
	b.rows("beta")
	b.press(kb.ArrowDown + kb.End + "?")
	b.shows("#drawer", "beta in continue")
	b.press(kb.Escape)
	b.lacks("dialog[open]")
	b.press(" ")
	b.has(cell("beta", "continue") + ".pending:focus")
	// The grid is one stop: then come Discard, Show diff and Apply.
	b.press("\t\t\t")
	b.has("#bar .primary:focus")
	b.press("\r")
	b.has("#undo:focus")
	installed(t, s, continued, "alpha", "gamma")
	b.press("\r")
	b.shows("#toast", "Undid")
	installed(t, s, continued, "alpha", "beta", "gamma")
}

func TestManySkillsOnANarrowScreen(t *testing.T) {
	s := newHome(t)
	for i := range 120 {
		name := fmt.Sprintf("skill-%03d", i)
		s.Write(library+name+"/SKILL.md", skillText(name, "", "Text."))
	}
	b := open(t, s, "?layer=personal")
	b.do(chromedp.EmulateViewport(380, 800))
	b.shows("#range", "1–50 of 123")
	b.click("[rel=next]")
	b.shows("#range", "51–100 of 123")
	b.write("#search", "skill-11")
	b.shows("#all-off", "Turn 10 off")
	b.click("#all-off")
	b.shows("#bar", "Staged", "220 to install")
	for _, page := range []string{"", "tools", "sync", "new", "skills/unit-test-generator", "skills/unit-test-generator/form", "skills/alpha/output", "skills/alpha/edit"} {
		b.goTo(page)
		if width := b.text("document.documentElement.scrollWidth <= innerWidth"); width != "true" {
			t.Errorf("the page %q is wider than the screen", page)
		}
	}
}

func TestEmptyHomeAndThemes(t *testing.T) {
	s := sandbox.New(t)
	b := open(t, s, "")
	b.shows("#no-tools", "No AI tool was found", "apply --tools")
	s.Mkdir(".claude")
	b.shows("#fresh", "Your library is empty")
	b.click("[data-profile=starter]")
	b.apply()
	contains(t, s.Read(claude+"code-reviewer/SKILL.md"), "name: code-reviewer")

	const background = "getComputedStyle(document.body).backgroundColor"
	first := b.text(background)
	b.click("[data-theme]")
	b.goTo("tools")
	if b.text(background) == first {
		t.Errorf("the theme is still %s", first)
	}
}

func TestProjectScope(t *testing.T) {
	s := sandbox.New(t)
	s.Cwd = s.Mkdir("work/app")
	s.Git(s.Cwd, "init")
	s.Run("init", "--project", "--tools", "claude-code")
	b := open(t, s, "", "--project")
	b.click("#row-debugging .switch")
	b.apply()
	installed(t, s, "work/app/"+claude, "debugging")
	installed(t, s, claude)
	b.goTo("tools")
	b.shows("#tool-claude-code", "1 current")
	b.goTo("sync")
	b.shows("main", "travels with the project")
}

func TestAStalePageUndoesNothing(t *testing.T) {
	s := newHome(t)
	address := startPanel(t, s, "--no-open")
	shown := regexp.MustCompile(`name="run" value="(\d+)"`).FindStringSubmatch(request(t, address, nil).body)
	if shown == nil {
		t.Fatal("the page offers no undo")
	}
	s.Write(".skills-manager/skills/later/SKILL.md", "---\nname: later\ndescription: Comes later.\n---\nLater.\n")
	s.Run("apply")
	contains(t, request(t, address+"undo", url.Values{"run": {shown[1]}}).body, "nothing was undone")
	s.Read(".claude/skills/later/SKILL.md")
}
