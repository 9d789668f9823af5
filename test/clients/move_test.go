//go:build clients

package clients

import (
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func TestClientsListTheImportedCorpus(t *testing.T) {
	t.Parallel()
	corpus := sandbox.Shared(t, "corpus/skills")
	s := newSetup(t, user, clients...)
	s.Run("import", corpus, "--yes")
	r := s.apply()
	type skill struct{ Name, Layer, Activation string }
	var library struct{ Skills []skill }
	s.JSON(&library, "list-skills")
	offered := slices.DeleteFunc(library.Skills, func(s skill) bool { return s.Layer != "personal" || s.Activation != "auto" })
	// Of the 294, 16 lie inside another skill and come with it, and one is manual.
	if len(offered) != 277 {
		t.Fatalf("%d imported skills are meant for the model", len(offered))
	}
	s.askEach(t, func(t *testing.T, c client, v view) {
		var missing []string
		for _, skill := range offered {
			if v.count(skill.Name) == 0 {
				missing = append(missing, skill.Name)
			} else {
				r.requireOnce(t, c, v, skill.Name)
			}
		}
		if len(missing) > v.unnamed() {
			t.Errorf("not listed: %q", missing)
		}
		t.Logf("names %d of %d, and counts %d more", len(offered)-len(missing), len(offered), v.unnamed())
	})
}

func TestClientsKeepWhatTheyHadAfterAnImport(t *testing.T) {
	t.Parallel()
	s := newSetup(t, user, clients...)
	for _, c := range clients {
		place(t, s.Sandbox, c.global, plainSkill("mine-in-"+c.tool), plainSkill("everywhere"))
	}
	place(t, s.Sandbox, ".agents/skills", plainSkill("everywhere"))
	s.Run("import", "--yes")
	r := s.apply()
	s.askEach(t, func(t *testing.T, c client, v view) {
		r.requireOnce(t, c, v, "mine-in-"+c.tool)
		r.requireOnce(t, c, v, "everywhere")
	})
}

func TestClaudeCodeInstallsThePluginExport(t *testing.T) {
	t.Parallel()
	s := newSetup(t, user, claude)
	s.add(t, awkward...)
	market := s.Path("market")
	s.Run("export", "--profile", "default", "--format", "plugin", "-o", market)
	plugin := func(args ...string) {
		if run := claude.run(t, s.Sandbox, append([]string{"plugin"}, args...)...); run.Code != 0 {
			t.Fatalf("claude plugin %q: %s", args, run)
		}
	}
	plugin("validate", market)
	plugin("marketplace", "add", market)
	plugin("install", "default")
	v := claude.ask(t, s.Sandbox)
	for _, f := range awkward {
		if n := strings.Count(v.prompt, "\n- default:"+f.name+":"); n != 1 {
			t.Errorf("%s is listed %d times", f.name, n)
		}
	}
}
