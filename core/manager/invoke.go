package manager

import (
	"cmp"
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/invoke"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Rendered is a skill's instructions with its parameters filled in.
type Rendered struct {
	Skill string `json:"skill"`
	Text  string `json:"text"`
}

// Render fills in a skill's parameters with values as they were typed.
func (m *Manager) Render(name string, values map[string]string) (Rendered, error) {
	_, s, err := m.loadSkill(name)
	if err != nil {
		return Rendered{}, err
	}
	rendered, err := invoke.Render(s, values)
	return Rendered{Skill: s.ID, Text: rendered}, err
}

// loadSkill reads one skill, named in kebab-case or snake_case.
func (m *Manager) loadSkill(name string) (*library.Entry, *skill.Skill, error) {
	w, err := m.load()
	if err != nil {
		return nil, nil, err
	}
	defer w.cache.Save()
	e := cmp.Or(w.Lookup(name), w.Lookup(invoke.Kebab(name)))
	if e == nil {
		if e, err = w.findSkill(name); err != nil {
			return nil, nil, err
		}
	}
	s, err := e.Load()
	return e, s, err
}

// RunRequest is a call of a skill's handler.
type RunRequest struct {
	Skill string
	// Tool may be empty unless the skill embeds several.
	Tool    string
	Input   json.RawMessage
	Timeout time.Duration
	// Preview makes every check and runs nothing.
	Preview bool
}

// RunResult is a call and what came of it.
type RunResult struct {
	*invoke.Call
	Preview bool            `json:"preview"`
	Output  json.RawMessage `json:"output,omitempty"`
	Log     string          `json:"log,omitempty"`
}

// Run executes a trusted skill's handler. The result has a Call once every check has passed, also if the handler then fails.
func (m *Manager) Run(ctx context.Context, req RunRequest) (RunResult, error) {
	e, s, err := m.loadSkill(req.Skill)
	if err == nil {
		s, err = withDigests(s)
	}
	if err != nil {
		return RunResult{}, err
	}
	call, err := invoke.Prepare(s, req.Tool, req.Input)
	if err != nil {
		return RunResult{}, err
	}
	if err := m.requireTrust(e, s); err != nil {
		return RunResult{}, err
	}
	if missing := m.unmet(call.Requires()); len(missing) > 0 {
		return RunResult{}, fault.New("%s needs %s", s.ID, strings.Join(missing, " and ")).Next("provide what is missing and run it again")
	}
	if req.Preview {
		return RunResult{Call: call, Preview: true}, nil
	}
	result, err := call.Run(ctx, invoke.Setting{Dir: m.Machine.WorkDir, Scratch: filepath.Join(m.Machine.CacheDir, "run"), Timeout: req.Timeout})
	return RunResult{Call: call, Output: result.Output, Log: result.Log}, err
}

// withDigests returns a copy of a skill that has the digest of every file.
func withDigests(shared *skill.Skill) (s *skill.Skill, err error) {
	s = new(*shared)
	s.Files, err = s.Files.Load(tree.Exact)
	return s, err
}

func (m *Manager) requireTrust(e *library.Entry, loaded *skill.Skill) error {
	if e.Library.Layer == library.Bundled {
		return nil
	}
	trusted, err := m.trusted(handlerGrant(e, loaded.Files))
	if err == nil && !trusted {
		return fault.At(e.Path, 0, "the handler is not trusted, or the skill has changed since it was").Next("review it with `%s`", m.Command("trust "+e.ID))
	}
	return err
}

// RunnableTools returns the tools that a skill's handler implements, if it is trusted as it is now.
func (m *Manager) RunnableTools(e *library.Entry) ([]invoke.Tool, error) {
	s, err := e.Load()
	if err == nil {
		s, err = withDigests(s)
	}
	if err == nil {
		err = m.requireTrust(e, s)
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(invoke.Tools(s), func(t invoke.Tool) bool { return !t.Runnable }), nil
}
