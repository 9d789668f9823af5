package browser

import (
	"strings"
	"testing"
)

func TestToolsPage(t *testing.T) {
	s := newHome(t)
	s.Write(".skills-manager/profiles/default.yaml", "budget: {listing_tokens: 20}\n")
	s.Write(claude+"alpha/SKILL.md", "my own words\n")
	b := open(t, s, "tools")
	b.shows("#serious", "~/.claude/skills/alpha", "skills-manager collect alpha")
	b.shows("#tool-claude-code", "2 current", "1 edited", "~/.claude", "3 changes")
	b.shows("#budget-continue", "over", "of 20")
	b.until(`(c => c.querySelector(".used").getBBox().width > c.querySelector(".limit").getBBox().x)(` + element("#budget-continue") + ")")

	b.write("#tool-continue [name=path]", "~/elsewhere\n")
	b.click("#toast a")
	b.shows("#drawer", "~/elsewhere/beta", "not applied: a conflict")
	b.click("#drawer .primary")
	b.shows("#toast", "left this undone", "edited")
	installed(t, s, "elsewhere", "alpha", "beta", "gamma")
	contains(t, s.Run("config", "get", "tools.continue.path").Stdout, "elsewhere")
	if got := s.Read(claude + "alpha/SKILL.md"); got != "my own words\n" {
		t.Fatalf("the edited copy became %q", got)
	}
}

func TestBudgetBarHoldsOnlyTheListingToTheToolsLimit(t *testing.T) {
	s := newHome(t)
	s.Write(library+"big/SKILL.md", skillText("big", "activation: always\n", strings.Repeat("word ", 9000)))
	contains(t, request(t, startPanel(t, s, "--no-open")+"tools", nil).body, "with always-on text they take ~11,")
}

func TestBrokenSettingsAreExplained(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "")
	s.Write(".config/skills-manager/selection.yaml", "version: 1\nprofiles: [nowhere]\n")
	b.shows("main", "cannot be shown", "nowhere")
	b.click("main a[href=tools]")
	b.shows("#serious", "nowhere")
}
