package manager

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Mode is how a use case that changes something is run.
type Mode struct {
	// Preview shows the changes and makes none.
	Preview bool
	// AllDiffs puts every diff in a preview, however long, and NoDiffs none.
	AllDiffs, NoDiffs bool
}

// session is one command that may change things. It holds the lock, and all that it does is one step for undo.
type session struct {
	*Manager
	Mode
	outcome *Outcome
	// tx is nil in a preview.
	tx *disk.Tx
	// pretended holds a preview's edits to skills, by path, so that its plan sees them.
	pretended map[string]tree.Tree
}

// write runs a use case under the lock or, as a preview, without it. The outcome is never nil.
func (m *Manager) write(command string, mode Mode, body func(*session) error) (*Outcome, error) {
	s := &session{Manager: m, Mode: mode, outcome: newOutcome(mode.Preview), pretended: map[string]tree.Tree{}}
	if mode.Preview {
		return s.outcome, body(s)
	}
	var err error
	if s.tx, err = disk.Begin(m.Machine.StateDir, m.Scope, command); err != nil {
		return s.outcome, err
	}
	s.tx.Progress = m.Progress
	err = body(s)
	return s.outcome, cmp.Or(err, s.tx.Close())
}

// load reads the libraries as the session has left them.
func (s *session) load() (*workspace, error) { return s.loadWith(loading{}) }

// loadWritable is load with the library that the command writes to: a team's, or for "" the top one.
func (s *session) loadWritable(team string) (*workspace, *library.Library, error) {
	w, err := s.load()
	if err != nil {
		return nil, nil, err
	}
	l, err := w.writable(team)
	return w, l, err
}

func (s *session) loadWith(how loading) (*workspace, error) {
	w, err := s.Manager.loadWith(how)
	if err == nil && len(s.pretended) > 0 {
		w.Pretend(s.pretended)
	}
	return w, err
}

// edit changes files outside the record: a library, the settings, or something taken over from a tool.
// It returns the first failure; the other changes are still made.
func (s *session) edit(changes ...disk.Change) error {
	if s.Preview {
		s.pretend(changes)
		s.outcome.addDiffs(s.Mode, tree.Exact, changes)
	} else if err := s.tx.Run(&disk.Record{Scope: s.Scope}, changes); err != nil {
		return err
	}
	var failure error
	for i := range changes {
		if failure = cmp.Or(failure, changes[i].Err); changes[i].Err == nil {
			s.outcome.addChange(&changes[i])
		}
	}
	return failure
}

func (s *session) pretend(changes []disk.Change) {
	for _, c := range changes {
		if placed := c.Placed(); placed == nil {
			s.pretended[c.Path] = nil
		} else if placed.Kind == disk.Folder {
			s.pretended[c.Path] = placed.Files
		}
	}
}

// readOld returns a file's bytes for disk.WriteFile: nil if there is no file.
func readOld(path string) ([]byte, error) {
	info, err := tree.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !info.Mode.IsRegular():
		return nil, fault.At(path, 0, "not a regular file")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fault.From(err)
	}
	return data, nil
}

// replaceFile returns the change that gives a file new content, or deletes it for nil. There is none if it has it already.
func replaceFile(path string, data []byte) ([]disk.Change, error) {
	old, err := readOld(path)
	if err != nil || string(old) == string(data) && (old == nil) == (data == nil) {
		return nil, err
	}
	return []disk.Change{disk.WriteFile(path, old, data)}, nil
}

// rewriteFile returns the change that edits a text file, if the edit changes it. A UTF-8 byte-order mark stays.
func rewriteFile(path string, edit func(src string) (string, error)) ([]disk.Change, error) {
	old, err := readOld(path)
	if err != nil {
		return nil, err
	}
	src := text.Decode(old)
	edited, err := edit(src)
	if err != nil {
		return nil, fault.In(path, err)
	}
	if edited == src {
		return nil, nil
	}
	if strings.HasPrefix(string(old), "\ufeff") {
		edited = "\ufeff" + edited
	}
	return []disk.Change{disk.WriteFile(path, old, []byte(edited))}, nil
}
