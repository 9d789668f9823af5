package manager

import (
	"cmp"
	"path/filepath"
	"time"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/plan"
)

const resultsVersion = 1

// LastResult is how the last run that had anything to do for a tool went.
type LastResult struct {
	Time    time.Time `json:"time"`
	Changes int       `json:"changes"`
	// Problem is the first of Problems.
	Problems int    `json:"problems"`
	Problem  string `json:"problem,omitempty"`
	Hint     string `json:"hint,omitempty"`
}

type resultsFile struct {
	Version int                   `json:"version"`
	Tools   map[string]LastResult `json:"tools"`
}

func (m *Manager) resultsPath() string {
	return filepath.Join(m.Machine.StateDir, "results-"+m.scopeName()+".json")
}

// LastResults returns each tool's last result.
func (m *Manager) LastResults() (map[string]LastResult, error) {
	file := resultsFile{Tools: map[string]LastResult{}}
	err := disk.LoadJSON(m.resultsPath(), resultsVersion, &file, "delete it; it is only a log")
	return file.Tools, err
}

// saveResults logs the outcome for doctor. A run that repeats the last one writes nothing, and a log that cannot be kept fails no run.
func (s *session) saveResults(targets []*plan.Target) {
	stored, err := s.LastResults()
	if err != nil {
		return
	}
	now := map[string]LastResult{}
	for _, c := range s.outcome.Changes {
		for _, id := range c.Tools {
			result := now[id]
			result.Changes++
			now[id] = result
		}
	}
	for _, problem := range s.outcome.Problems {
		for _, id := range problem.Tools {
			result := now[id]
			result.Problems++
			result.Problem, result.Hint = cmp.Or(result.Problem, problem.Error.Error()), cmp.Or(result.Hint, problem.Hint)
			now[id] = result
		}
	}
	changed := false
	for _, t := range targets {
		if result, last := now[t.ID], stored[t.ID]; result.Changes > 0 || result.Problem != last.Problem || result.Problems != last.Problems {
			result.Time = time.Now().UTC().Truncate(time.Second)
			stored[t.ID], changed = result, true
		}
	}
	if changed {
		_ = disk.SaveJSON(s.resultsPath(), resultsFile{Version: resultsVersion, Tools: stored})
	}
}
