package browser

import (
	"net/url"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestSyncPage(t *testing.T) {
	s, other := newHome(t), sandbox.New(t)
	remote := s.Mkdir("remote.git")
	s.Git(remote, "init", "--bare")
	s.Run("init", "--remote", remote, "--yes")
	s.Run("sync")
	other.Run("init", "--remote", remote)
	other.Write(library+"delta/SKILL.md", skillText("delta", "", "From the other machine."))
	other.Run("sync")
	s.Write(library+"beta/SKILL.md", skillText("beta", "", "From this machine."))

	b := open(t, s, "sync")
	b.shows("#library-personal .uncommitted b", "1")
	b.shows("#library-personal .behind b", "0")
	s.Git(s.Library(), "commit", "--no-verify", "-am", "Change beta")
	b.click("#check")
	b.shows("#library-personal .behind b", "1")
	b.shows("#library-personal .ahead b", "1")

	b.click("#preview-sync")
	b.shows("#drawer", "added delta", "changed beta")
	installed(t, s, claude, "alpha", "beta", "gamma")
	b.click("#drawer .primary")
	b.shows("#drawer h2", "Synced")
	b.shows("#library-personal .behind b", "0")
	installed(t, s, claude, "alpha", "beta", "delta", "gamma")
	other.Run("sync")
	contains(t, other.Read(library+"beta/SKILL.md"), "From this machine.")

	other.Write(library+"delta/SKILL.md", skillText("delta", "", "Their wording."))
	other.Run("sync")
	s.Write(library+"delta/SKILL.md", skillText("delta", "", "Our wording."))
	b.click("#drawer [data-dismiss]")
	b.click("#sync-now")
	b.shows("#drawer", "left something undone", "Our wording.", "Their wording.")
	contains(t, s.Read(library+"delta/SKILL.md"), "Our wording.")
	b.click("#theirs")
	b.shows("#drawer h2", "Synced")
	contains(t, s.Read(claude+"delta/SKILL.md"), "Their wording.")
}

func TestUpdates(t *testing.T) {
	s := newHome(t)
	publish := func(body string) {
		s.Write("upstream/skills/theirs/SKILL.md", skillText("theirs", "", body))
		s.Git(s.Path("upstream"), "add", ".")
		s.Git(s.Path("upstream"), "commit", "-m", "Publish")
	}
	s.Git(s.Mkdir("upstream"), "init")
	publish("Old advice.")
	s.Run("add", s.Path("upstream"))
	publish("New advice.")

	b := open(t, s, "sync")
	b.click("#check")
	b.shows("#update-theirs", "update available")
	b.click("#update-theirs [value=preview]")
	b.shows("#drawer", "-Old advice.", "+New advice.")
	contains(t, s.Read(claude+"theirs/SKILL.md"), "Old advice.")
	b.click("#drawer .primary")
	b.shows("#drawer h2", "Updated")
	contains(t, s.Read(claude+"theirs/SKILL.md"), "New advice.")
}

func TestSyncThatFailsLateSaysWhatItPushed(t *testing.T) {
	s := newHome(t)
	remote := s.Mkdir("remote.git")
	s.Git(remote, "init", "--bare")
	s.Run("init", "--remote", remote, "--yes")
	s.Write(library+"delta/SKILL.md", skillText("delta", "", "New."))
	s.Write(".config/skills-manager/selection.yaml", "version: 1\nprofiles: [nowhere]\n")
	contains(t, request(t, startPanel(t, s, "--no-open")+"sync", url.Values{"how": {"now"}}).body, "left something undone", "Pushed", "added delta", "nowhere")
}
