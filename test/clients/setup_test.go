//go:build clients

package clients

import (
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// scope is a way of installing.
type scope struct {
	name  string
	flags []string
}

var (
	user    = scope{"user", nil}
	linked  = scope{"link", []string{"--link"}}
	project = scope{"project", []string{"--project"}}
)

// setup is a machine with an initialised library that serves some clients.
type setup struct {
	*sandbox.Sandbox
	scope
	library string
	tools   string
}

func newSetup(t *testing.T, in scope, served ...client) *setup {
	t.Helper()
	var ids []string
	for _, c := range served {
		ids = append(ids, c.tool)
	}
	s := &setup{Sandbox: newMachine(t), scope: in, tools: strings.Join(ids, ", ")}
	if in.name == project.name {
		s.Git(s.Cwd, "init")
		s.Run("init", "--project", "--tools", strings.Join(ids, ","))
		s.library = s.Cwd + "/.skills-manager"
	} else {
		s.Run("init")
		s.library = s.Library()
	}
	s.profile("")
	return s
}

// profile rewrites the default profile, with more keys after its tools.
func (s *setup) profile(more string) {
	s.Write(s.library+"/profiles/default.yaml", "tools: ["+s.tools+"]\n"+more)
}

func (s *setup) add(t *testing.T, fixtures ...fixture) {
	t.Helper()
	place(t, s.Sandbox, s.library+"/skills", fixtures...)
}

// report is what apply says of its work.
type report struct {
	Changes []change
	Notes   []note
}

type change struct{ Skill, Kind string }

type note struct{ Kind, Skill, Tool string }

func (s *setup) apply() report {
	var r report
	s.JSON(&r, append([]string{"apply"}, s.flags...)...)
	return r
}

// names reports whether apply warned of a duplicate, a leak or a limit for this skill in this client.
func (r report) names(kind, skill string, c client) bool {
	return slices.ContainsFunc(r.Notes, func(n note) bool { return n.Kind == kind && n.Skill == skill && n.Tool == c.tool })
}

// requireOnce fails unless the client lists the skill once, or more often after apply said so.
func (r report) requireOnce(t *testing.T, c client, v view, skill string) {
	t.Helper()
	if n := v.count(skill); n == 0 || n > 1 && !r.names("duplicate", skill, c) {
		t.Errorf("%s is listed %d times", skill, n)
	}
}

// askEach asks every client in turn, on one machine.
func (s *setup) askEach(t *testing.T, test func(t *testing.T, c client, v view)) {
	t.Helper()
	for _, c := range clients {
		t.Run(c.tool, func(t *testing.T) { test(t, c, c.ask(t, s.Sandbox)) })
	}
}

func eachScope(t *testing.T, scopes []scope, test func(t *testing.T, in scope)) {
	t.Helper()
	for _, in := range scopes {
		t.Run(in.name, func(t *testing.T) {
			t.Parallel()
			test(t, in)
		})
	}
}
