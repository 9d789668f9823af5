package browser

import (
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestCreateEditAndApply(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "new")
	b.fill("[name=skill]", "Not A Name")
	b.shows("#verdict", "is not an identifier")
	b.fill("[name=skill]", "alpha")
	b.shows("#verdict", "already has alpha")
	b.fill("[name=skill]", "notes")
	b.write("[name=description]", "Drafts notes: short ones. Use when asked for notes.")
	b.shows("#verdict", "~/.skills-manager/skills/notes/SKILL.md")
	b.click("main .primary")

	b.shows("#text", "Drafts notes: short ones.")
	b.write("#text", "See [the guide](missing.md).")
	b.shows("#findings", "missing.md")
	b.press(strings.Repeat("\b", len("[the guide](missing.md).")) + "for yourself.")
	b.until(`!document.getElementById("findings").innerText.includes("missing.md")`)
	b.click("#editor .primary")
	b.shows("#toast", "Saved SKILL.md")
	b.write("#text", " Twice.")
	b.click("#editor .primary")
	b.lacks("[data-unsaved]")
	contains(t, s.Read(library+"notes/SKILL.md"), "See for yourself. Twice.")

	b.click("#toast a")
	b.click("#drawer .primary")
	b.shows("#toast", "Applied")
	contains(t, s.Read(claude+"notes/SKILL.md"), "See for yourself. Twice.")
}

func TestSaveNeverOverwritesAChangeOnDisk(t *testing.T) {
	s := newHome(t)
	const file = library + "alpha/SKILL.md"
	b := open(t, s, "skills/alpha/edit")
	// An editor with nothing unsaved follows the disk.
	s.Write(file, skillText("alpha", "", "Version two."))
	b.shows("#text", "Version two.")

	b.write("#text", "Mine.")
	theirs := skillText("alpha", "", "Version three.")
	s.Write(file, theirs)
	b.has("#stale")
	b.click("#editor .primary")
	b.shows("#drawer", "Not saved", "-Version three.", "+Mine.")
	b.shows("#text", "Version two.", "Mine.")
	if got := s.Read(file); got != theirs {
		t.Fatalf("the file was overwritten:\n%s", got)
	}

	b.click("[data-drop-draft]")
	b.shows("#text", "Version three.")
	b.write("#text", "Mine again.")
	b.click("#editor .primary")
	b.shows("#toast", "Saved")
	contains(t, s.Read(file), "Version three.\nMine again.")

	// Nor is unsaved text lost when its skill disappears.
	b.write("#text", " And more.")
	check(t, os.RemoveAll(s.Path(library+"alpha")))
	b.click("#editor .primary")
	b.shows("#toast", "unknown skill")
	b.shows("#text", "And more.")
}

func TestSaveKeepsTheFilesForm(t *testing.T) {
	s := newHome(t)
	original := "\ufeff" + strings.ReplaceAll(skillText("windows", "", "中文。"), "\n", "\r\n")
	s.Write(library+"windows.SKILL.md", original)
	s.Write(library+"alpha/notes.txt", "\nafter a blank line\n")
	s.Write(library+"alpha/logo.png", "\x89PNG\x00\xff")
	b := open(t, s, "skills/windows/edit")
	b.write("#text", "More.\n")
	b.click("#editor .primary")
	b.shows("#toast", "Saved")
	if got := s.Read(library + "windows.SKILL.md"); got != original+"More.\r\n" {
		t.Fatalf("saved as %q", got)
	}

	b.goTo("skills/alpha/edit?file=notes.txt")
	b.write("#text", "end")
	b.click("#editor .primary")
	b.shows("#toast", "Saved")
	if got := s.Read(library + "alpha/notes.txt"); got != "\nafter a blank line\nend" {
		t.Fatalf("saved as %q", got)
	}
	b.click(".files a[href$='logo.png']")
	b.shows("main", "cannot be opened here")
}

func TestRepairingASkillThatDoesNotRead(t *testing.T) {
	s := newHome(t)
	s.Write(library+"alpha/SKILL.md", "---\nname: alpha\n<<<<<<< ours\n")
	b := open(t, s, "skills/alpha")
	b.shows("#unreadable", "cannot be read")
	b.fill("#text", skillText("alpha", "", "Mended."))
	b.click("#editor .primary")
	b.lacks("#unreadable")
	contains(t, s.Run("show", "alpha").Stdout, "Mended.")
}

func TestEditingAndRestoringABundledSkill(t *testing.T) {
	s := newHome(t)
	b := open(t, s, "skills/unit-test-generator/edit")
	b.write("#text", "House rule.")
	b.click("#editor .primary")
	b.has("#restore")
	installed(t, s, library+"unit-test-generator", "prompt.md", "schema.json", "skill.yaml")
	contains(t, s.Run("show", "unit-test-generator").Stdout, "House rule.")

	b.click("#restore")
	b.until(`!document.getElementById("text").value.includes("House rule.")`)
	installed(t, s, library, "alpha", "beta", "gamma")
	s.Run("undo")
	b.shows("#text", "House rule.")
}

func TestParameterForm(t *testing.T) {
	s := newHome(t)
	s.Write(library+"greet/skill.yaml", `description: Greets somebody. Use when asked to greet.
parameters:
  - {name: action, type: string, required: true, description: What to do}
  - {name: times, type: number, default: 2}
  - {name: tone, type: select, options: [warm, formal], default: warm}
`)
	s.Write(library+"greet/prompt.md", "Please {{action}}, {{times}} times, in a {{tone}} tone.\n")
	b := open(t, s, "skills/greet/form")
	b.shows("#prompt", "Fill in the form", "action")
	b.write("#field-action textarea", "wave <b>")
	b.shows("#prompt-text", "Please wave <b>, 2 times, in a warm tone.")
	b.write("#field-times textarea", "many")
	b.shows("#prompt .empty", "times")
	b.fill("#field-times textarea", "3")
	b.choose("#field-tone select", "formal")
	b.shows("#prompt-text", "Please wave <b>, 3 times, in a formal tone.")

	b.click("#prompt button")
	b.shows("#prompt button", "Copied")
	b.goTo("new")
	b.paste("[name=description]")
	want := s.Run("render", "greet", "--set", "action=wave <b>", "--set", "times=3", "--set", "tone=formal").Stdout
	if got := b.text(element("[name=description]") + ".value"); got != want {
		t.Fatalf("copied %q, want %q", got, want)
	}
}

func TestSkillPages(t *testing.T) {
	s := newHome(t)
	s.Run("init")
	s.Write(library+"alpha/skill.yaml", "version: 1.4.0\ndependencies: [beta]\ntools: [read_file]\n")
	s.Write(library+"alpha/references/guide.md", "The guide.\n")
	s.Run("sync")
	s.Run("apply", "alpha", "--tools", "aider")
	b := open(t, s, "")
	b.click("#row-alpha .about a")
	b.shows(".markdown h1", "About alpha")
	b.shows("#dependencies", "beta")
	b.shows("#declared", "read_file")
	b.shows(".files", "references/guide.md")

	b.click("#tabs a[href$=log]")
	b.shows("#history", "1.4.0")

	// Each output is what its tool has on disk.
	b.click("#tabs a[href$=output]")
	b.shows("main", "aider", "claude-code", "continue")
	output := func(tool string) string {
		return b.text("[...document.querySelectorAll('.output')].find(o => o.querySelector('b').textContent === " + quote(tool) + ").querySelector('pre').textContent")
	}
	if got, want := output("claude-code"), s.Read(claude+"alpha/SKILL.md"); got != want {
		t.Errorf("shown:\n%s\non disk:\n%s", got, want)
	}
	contains(t, output("aider"), "Do the first thing.")
	contains(t, s.Read(".agents/skill-files/aider.md"), output("aider"))
}

func TestEditsStayInsideTheSkill(t *testing.T) {
	s := newHome(t)
	s.Write("secret.txt", "not for the panel")
	link, before := startPanel(t, s, "--no-open"), s.Snapshot(".", ".cache", ".local")
	for _, file := range []string{"../../../secret.txt", s.Path("secret.txt"), "../beta/SKILL.md", "new.md"} {
		contains(t, request(t, link+"skills/alpha/edit?file="+url.QueryEscape(file), nil).body, "has no file")
		contains(t, request(t, link+"skills/alpha/save", url.Values{"file": {file}, "text": {"x"}}).body, "has no file")
	}
	contains(t, request(t, link+"skills/alpha/save", url.Values{"text": {"no base"}}).body, "Not saved")
	contains(t, request(t, link+"skills/alpha/save", url.Values{"text": {strings.Repeat("x", 3<<20)}}).body, "limit of 2 MiB")
	if changes := before.Diff(s.Snapshot(".", ".cache", ".local")); len(changes) > 0 {
		t.Fatalf("refused edits wrote: %v", changes)
	}
}

func TestDownloadCanBeImported(t *testing.T) {
	s, other := newHome(t), sandbox.New(t)
	s.Write(library+"alpha/skill.yaml", "dependencies: [beta]\n")
	s.Write(library+"alpha/logo.png", "\x89PNG\x00\xff")
	file := request(t, startPanel(t, s, "--no-open")+"skills/alpha/download", nil)
	contains(t, file.header.Get("Content-Disposition"), "attachment; filename=alpha.SKILL.md")
	other.Write("alpha.SKILL.md", file.body)
	other.Run("import", "alpha.SKILL.md")
	if changes := s.Snapshot(library + "alpha").Diff(other.Snapshot(library + "alpha")); len(changes) > 0 {
		t.Fatalf("the copy differs: %v", changes)
	}
}
