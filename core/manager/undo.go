package manager

import (
	"slices"
	"strconv"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
)

// Undone is the result of Undo.
type Undone struct {
	// Command is the one that was reversed.
	Command string `json:"undone"`
	*Outcome
}

// UndoRequest steers Undo.
type UndoRequest struct {
	Mode
	Force bool
	// Expect, if set, is the ID of an Undoable. If another command has run since, nothing is done.
	Expect string
}

// Undo reverses the last command that changed tools or a library: in a project, the last of that project.
// If anything that it wrote has been edited since, nothing is done, unless Force backs the edits up.
func (m *Manager) Undo(req UndoRequest) (Undone, error) {
	var undone Undone
	var err error
	undone.Outcome, err = m.write("undo", req.Mode, func(s *session) error {
		run, err := m.lastRun()
		switch {
		case err != nil:
			return err
		case run == nil:
			return fault.New("there is nothing to undo")
		case req.Expect != "" && req.Expect != runID(run):
			return fault.New("the history has changed since it was shown, so nothing was undone").Next("the last command is now `%s`", run.Command)
		case run.Final != "":
			return fault.New("`%s` cannot be undone: %s", run.Command, run.Final).Next("restore an older version with `skills-manager rollback SKILL --to REV`")
		}
		undone.Command = run.Command
		return s.undo(run, req.Force)
	})
	return undone, err
}

func (m *Manager) lastRun() (*disk.Run, error) {
	if m.Project {
		return disk.LastRun(m.Machine.StateDir, m.Scope.Root)
	}
	return disk.LastRun(m.Machine.StateDir, "")
}

// Undoable is a command in the history.
type Undoable struct{ Command, ID string }

// Undoable returns the command that Undo would reverse, or nil.
func (m *Manager) Undoable() *Undoable {
	if run, err := m.lastRun(); err == nil && run != nil && run.Final == "" {
		return &Undoable{Command: run.Command, ID: runID(run)}
	}
	return nil
}

// runID is the time, because a number is used again after an undo.
func runID(run *disk.Run) string { return strconv.FormatInt(run.Time.UnixNano(), 10) }

func (s *session) undo(run *disk.Run, force bool) error {
	record, err := disk.LoadRecord(run.Scope)
	if err != nil {
		return err
	}
	changes, err := run.Reversal()
	if err != nil {
		return err
	}
	wayOut := func(*disk.Change) string {
		return "nothing was undone; keep the edit elsewhere, or back it up and go on with `" + s.Command("undo --force") + "`"
	}
	conflicts := slices.DeleteFunc(slices.Clone(changes), func(c disk.Change) bool { return c.Action != disk.Conflict })
	if len(conflicts) > 0 && !force {
		s.outcome.addResults(conflicts, wayOut)
		return nil
	}
	for i, c := range changes {
		if c.Action == disk.Conflict {
			changes[i] = c.Forced()
		}
	}
	if s.Preview {
		s.outcome.addDiffs(s.Mode, run.Scope.Hashing(), changes)
	} else {
		err = s.tx.Undo(run, record, changes)
	}
	s.outcome.addResults(changes, wayOut)
	return err
}
