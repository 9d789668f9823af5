package manager

import (
	"context"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// LogRequest asks for the history of a skill or, without one, of a library.
type LogRequest struct {
	Skill string
	// Team names the library. Without it, it is the one whose skill is in force, else the top one.
	Team string
	// Limit of 0 is none.
	Limit int
}

// Log is a history, newest first.
type Log struct {
	Skill   string        `json:"skill,omitempty"`
	Library string        `json:"library"`
	Commits []clone.Entry `json:"commits"`
}

// Log returns versions, authors and messages. What was never committed has an empty history.
func (m *Manager) Log(ctx context.Context, req LogRequest) (Log, error) {
	result := Log{Skill: req.Skill, Commits: []clone.Entry{}}
	w, err := m.load()
	if err != nil {
		return result, err
	}
	l, history, err := w.historyOf(ctx, req.Skill, req.Team)
	if err != nil {
		return result, err
	}
	var commits []clone.Entry
	if result.Library = l.Name; req.Skill != "" {
		commits, err = history.Entries(ctx, req.Limit)
	} else if inRepository(l) {
		commits, err = clone.LibraryLog(ctx, l.Root, req.Limit)
	}
	result.Commits = append(result.Commits, commits...)
	return result, source.Explained(err)
}

func inRepository(l *library.Library) bool {
	_, _, found := git.Find(l.Root)
	return found && l.Root != ""
}

// historyOf also finds a skill that was deleted.
func (w *workspace) historyOf(ctx context.Context, id, team string) (l *library.Library, history clone.History, err error) {
	if l, err = w.writable(team); err != nil || id == "" {
		return l, history, err
	}
	e, unknown := w.findSkill(id)
	candidates := []*library.Library{l}
	switch {
	case team == "" && e != nil:
		candidates, id = []*library.Library{e.Library}, e.ID
	case team == "":
		candidates = slices.Clone(w.Stack.Libraries)
		slices.Reverse(candidates)
	}
	for _, l := range candidates {
		if inRepository(l) {
			if history, err = clone.HistoryOf(ctx, l.Root, id); err != nil || !history.Empty() {
				return l, history, source.Explained(err)
			}
		}
	}
	return candidates[0], history, unknown
}

// RollbackRequest names a skill and a past state of it.
type RollbackRequest struct {
	Mode
	Skill, Team string
	// To is a version of the skill, or else a commit or tag of its library.
	To string
}

// RolledBack is the result of Rollback.
type RolledBack struct {
	Skill string `json:"skill"`
	// Commit is where the files came from, and Version what they have now.
	Commit  string `json:"commit"`
	Version string `json:"version,omitempty"`
	*Outcome
}

// Rollback restores one skill as a new change, with a version above all that it has had, and applies it.
func (m *Manager) Rollback(ctx context.Context, req RollbackRequest) (RolledBack, error) {
	result := RolledBack{Skill: strings.ToLower(req.Skill)}
	var err error
	result.Outcome, err = m.write("rollback "+req.Skill, req.Mode, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		l, history, err := w.historyOf(ctx, result.Skill, req.Team)
		if err != nil {
			return err
		}
		if history.Empty() {
			return fault.New("%s has no history in the %s library", result.Skill, l.Name).Next("`skills-manager sync` commits a library's changes")
		}
		entries, err := history.Entries(ctx, 0)
		if err != nil {
			return err
		}
		if result.Commit, err = history.Find(ctx, entries, req.To); err != nil {
			return err
		}
		return s.restore(ctx, l, history, entries, req.To, &result)
	})
	return result, err
}

func (s *session) restore(ctx context.Context, l *library.Library, history clone.History, entries []clone.Entry, to string, result *RolledBack) error {
	id := result.Skill
	notThere := fault.New("%s has no version or commit %q", id, to).Next("%s", s.Command("log "+id))
	if result.Commit == "" {
		return notThere
	}
	rev, path, err := history.At(ctx, result.Commit)
	if err != nil {
		return err
	}
	defer rev.Close()
	if path == "" {
		return notThere
	}
	files, err := rev.ReadOne(ctx, path)
	if err != nil {
		return err
	}
	past, err := skill.Read(id, path, files)
	if err != nil {
		return err
	}
	old, err := filesOf(l, id)
	if err != nil {
		return err
	}
	if result.Version = source.Version(old); sameContent(old, past.WithVersion(result.Version)) {
		s.outcome.note(id, "already has that content")
		return nil
	}
	// Fetched history can hold states that no audit has seen.
	if waivers, err := s.knownWaivers(); err != nil || s.screen(waivers, check.FromFiles(id, id, files))[id] {
		return err
	}
	versions := []string{result.Version}
	for _, entry := range entries {
		versions = append(versions, entry.Version)
	}
	result.Version = skill.NextVersion(versions...)
	changes, err := replaceSkill(l, id, old, past.Versioned(result.Version))
	if err != nil {
		return err
	}
	if old == nil {
		pinning, err := restorePin(ctx, l, id, rev)
		if err != nil {
			return err
		}
		changes = append(changes, pinning...)
	}
	if err := s.edit(changes...); err != nil {
		return err
	}
	return s.apply(ApplyRequest{})
}

// restorePin returns the changes that give a deleted skill the source that it had then, so that update follows it again.
func restorePin(ctx context.Context, l *library.Library, id string, then *revision.Revision) ([]disk.Change, error) {
	past, err := source.LockIn(ctx, then)
	pin, pinned := past.Skills[id]
	if err != nil || !pinned {
		return nil, err
	}
	path, err := writableLock(l)
	if err != nil {
		return nil, err
	}
	lock, err := source.ReadLock(l.Root)
	if err != nil || lock.Skills[id] == pin {
		return nil, err
	}
	lock.Skills[id] = pin
	return replaceFile(path, lock.Bytes())
}

func sameContent(a, b tree.Tree) bool {
	first, errA := a.Load(tree.AnyEOL)
	second, errB := b.Load(tree.AnyEOL)
	return errA == nil && errB == nil && first.Same(second)
}
