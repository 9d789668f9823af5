//go:build clients

package clients

import (
	"fmt"
	"strings"
	"testing"
)

func alwaysText(name string) string { return "Always follow " + name + "." }

func alwaysOn(name string) fixture {
	return fixture{name: name, files: skillFile("---\nname: NAME\ndescription: House rules\nactivation: always\n---\n" + alwaysText(name) + "\n")}
}

// Each client is denied one ordinary skill, and one that is always on, which the other eight get.
func TestAnExcludedSkillIsAbsentOrItsLeakIsNamed(t *testing.T) {
	eachScope(t, []scope{user, project}, func(t *testing.T, in scope) {
		s := newSetup(t, in, clients...)
		perTool := "per_tool:\n"
		for _, c := range clients {
			s.add(t, plainSkill("not-for-"+c.tool), alwaysOn("never-for-"+c.tool))
			perTool += fmt.Sprintf("  %s: {exclude: [not-for-%[1]s, never-for-%[1]s]}\n", c.tool)
		}
		s.profile(perTool)
		r := s.apply()
		s.askEach(t, func(t *testing.T, c client, v view) {
			for _, other := range clients {
				if other.tool != c.tool {
					r.requireOnce(t, c, v, "not-for-"+other.tool)
				}
			}
			for _, denied := range []string{"not-for-" + c.tool, "never-for-" + c.tool} {
				seen := v.count(denied) > 0 || strings.Contains(v.prompt, alwaysText(denied))
				if named := r.names("leak", denied, c); seen != named {
					t.Errorf("the client sees %s: %t, but apply names a leak: %t", denied, seen, named)
				} else if seen {
					t.Logf("%s leaks, as apply says", denied)
				}
			}
		})
	})
}

// Where apply names no limit, the activation must hold; where it names one, the skill must still arrive.
func TestActivationHoldsOrItsLimitIsNamed(t *testing.T) {
	const globText = "Text for Go files."
	eachScope(t, []scope{user, project}, func(t *testing.T, in scope) {
		s := newSetup(t, in, clients...)
		s.add(t,
			plainSkill("plain"),
			fixture{name: "by-hand", files: plainWith("activation: manual")},
			fixture{name: "by-hand-flag", files: plainWith("disable-model-invocation: true")},
			alwaysOn("ever"),
			fixture{name: "go-files", files: skillFile("---\nname: NAME\ndescription: Go rules\nactivation: glob\nglobs: ['**/*.go']\n---\n" + globText + "\n")},
		)
		r := s.apply()
		s.askEach(t, func(t *testing.T, c client, v view) {
			r.requireOnce(t, c, v, "plain")
			for _, manual := range []string{"by-hand", "by-hand-flag"} {
				if offered, named := v.count(manual) > 0, r.names("limit", manual, c); offered != named {
					t.Errorf("the model is offered %s: %t, but apply names a limit: %t", manual, offered, named)
				} else if offered {
					t.Logf("offers %s to the model, as apply says", manual)
				}
			}

			switch n := strings.Count(v.prompt, alwaysText("ever")); {
			case r.names("limit", "ever", c):
				t.Log("cannot always load a skill, as apply says")
				r.requireOnce(t, c, v, "ever")
			case n == 0 || n+v.count("ever") > 1 && !r.names("duplicate", "ever", c):
				t.Errorf("the always-on text is in the prompt %d times, and its skill is listed %d times", n, v.count("ever"))
			}

			if strings.Contains(v.prompt, globText) && !r.names("limit", "go-files", c) {
				t.Error("the text for Go files is in the prompt with no Go file in use")
			}
		})
	})
}

// Hidden from the model is not the same as not installed.
func TestClaudeCodeLoadsAManualSkillOnRequest(t *testing.T) {
	t.Parallel()
	s := newSetup(t, user, claude)
	s.add(t, fixture{name: "by-hand", files: plainWith("activation: manual")})
	s.apply()
	invoking := claude
	invoking.args = []string{"-p", "/by-hand"}
	if v := invoking.ask(t, s.Sandbox); !strings.Contains(v.prompt, "Do the task.") {
		t.Error("/by-hand does not put the skill's text in the prompt")
	}
}
