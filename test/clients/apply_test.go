//go:build clients

package clients

import (
	"slices"
	"strings"
	"testing"
)

// awkwardIn leaves out of a project the folder linked from outside, which only a personal library follows.
func awkwardIn(in scope) []fixture {
	return slices.DeleteFunc(slices.Clone(awkward), func(f fixture) bool { return in.name == project.name && f.name == "linked-folder" })
}

func requireAwkward(t *testing.T, in scope, r report, c client, v view) {
	t.Helper()
	for _, f := range awkwardIn(in) {
		r.requireOnce(t, c, v, f.name)
		// Cline gives the model names alone.
		if c.tool != cline.tool && f.hasLastWord() && !strings.Contains(v.prompt, f.lastWord()) {
			t.Errorf("the end of %s's description is not in the prompt", f.name)
		}
	}
	if n := v.count("inner"); n > 1 && !r.names("duplicate", "outer", c) {
		t.Errorf("the skill inside outer is listed %d times", n)
	}
}

func TestEachClientAloneListsEverySkillOnce(t *testing.T) {
	eachScope(t, []scope{user, linked, project}, func(t *testing.T, in scope) {
		eachClient(t, func(t *testing.T, c client) {
			s := newSetup(t, in, c)
			s.add(t, awkwardIn(in)...)
			r := s.apply()
			if r.names("duplicate", "plain", c) {
				t.Error("apply names a duplicate for one client alone")
			}
			requireAwkward(t, in, r, c, c.ask(t, s.Sandbox))
		})
	})
}

func TestAllClientsTogetherListEverySkillOnce(t *testing.T) {
	eachScope(t, []scope{user, linked, project}, func(t *testing.T, in scope) {
		s := newSetup(t, in, clients...)
		s.add(t, awkwardIn(in)...)
		r := s.apply()
		links := slices.ContainsFunc(r.Changes, func(c change) bool { return c.Kind == "link" })
		if links != (in.name == linked.name) {
			t.Errorf("apply made links: %t", links)
		}
		s.askEach(t, func(t *testing.T, c client, v view) {
			requireAwkward(t, in, r, c, v)
			if r.names("duplicate", "plain", c) {
				t.Logf("apply names a duplicate; the client lists the skill %d times", v.count("plain"))
			}
		})
	})
}

func TestClientsFollowAnUpdateAndARemoval(t *testing.T) {
	t.Parallel()
	s := newSetup(t, user, clients...)
	s.add(t, plainSkill("edited"), plainSkill("removed"))
	s.apply()
	s.add(t, fixture{name: "edited", files: described("Has a second wording")})
	s.Run("remove", "removed")
	r := s.apply()
	s.askEach(t, func(t *testing.T, c client, v view) {
		r.requireOnce(t, c, v, "edited")
		if c.tool != cline.tool && !strings.Contains(v.prompt, "Has a second wording") {
			t.Error("the new description is not in the prompt")
		}
		if v.count("removed") > 0 {
			t.Error("the removed skill is still listed")
		}
	})
}

func TestClientsFindSkillsInAMovedHome(t *testing.T) {
	t.Parallel()
	variables := []string{
		"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_CONFIG_HOME", "COPILOT_HOME",
		"QWEN_HOME", "CLINE_DIR", "CONTINUE_GLOBAL_DIR", "PI_CODING_AGENT_DIR",
	}
	s := newSetup(t, user, clients...)
	for _, variable := range variables {
		s.Setenv(variable, s.Mkdir("moved/"+variable))
	}
	s.Write("moved/GEMINI_CLI_HOME/.gemini/settings.json", gemini.files[".gemini/settings.json"])
	s.add(t, plainSkill("plain"))
	r := s.apply()
	s.askEach(t, func(t *testing.T, c client, v view) { r.requireOnce(t, c, v, "plain") })
}
