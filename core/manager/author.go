package manager

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// NewRequest describes a skill to start.
type NewRequest struct {
	Mode
	Name, Description string
	// Team names a team library to write to.
	Team string
}

// Authored is the result of New and Edit.
type Authored struct {
	// File is the one to open.
	File string `json:"file"`
	*Outcome
}

const skillTemplate = `---
name: %s
description: %s
---

# %s

Say what a good result looks like.

## Steps

1. First, ...
2. Then, ...

## Before you finish

- Check that ...
`

// New starts a skill in the standard spelling.
func (m *Manager) New(req NewRequest) (Authored, error) {
	var result Authored
	if !skill.ValidID(req.Name) {
		return result, fault.Usage("%q is not an identifier: use lower-case letters, digits and single hyphens", req.Name).
			Next("%s", m.Command("new "+skill.Portable(req.Name)))
	}
	var err error
	result.Outcome, err = m.write("new "+req.Name, req.Mode, func(s *session) error {
		w, l, err := s.loadWritable(req.Team)
		if err != nil {
			return err
		}
		path := l.SkillPath(req.Name)
		if e := l.Find(req.Name); e != nil {
			path = e.Path
		}
		if tree.Exists(path) {
			return fault.At(path, 0, "the library already has %s", req.Name).Next("%s", m.Command("edit "+req.Name))
		}
		if lower := w.Lookup(req.Name); lower != nil {
			s.outcome.note(req.Name, "the %s library has a skill of this name too; the higher library wins", lower.Library.Name)
		}
		description := cmp.Or(req.Description, "TODO: say what this skill does and when to use it.")
		title := strings.ToUpper(req.Name[:1]) + strings.ReplaceAll(req.Name[1:], "-", " ")
		content := fmt.Sprintf(skillTemplate, yamldoc.Quote(req.Name), yamldoc.Quote(description), title)
		result.File = filepath.Join(path, skill.MainFile)
		return s.edit(disk.PutFolder(path, nil, tree.Of(tree.NewFile(skill.MainFile, []byte(content)))))
	})
	return result, err
}

// writable returns the library to write to: the team library with a name, else the top one.
func (w *workspace) writable(team string) (*library.Library, error) {
	l := w.Top()
	if team != "" {
		var err error
		if l, err = w.Library(team); err != nil {
			return nil, err
		}
	}
	if l.Layer == library.Bundled {
		return nil, fault.Usage("the bundled library cannot be changed")
	}
	if dir := filepath.Join(l.Root, library.SkillsDir); l.Layer != library.Personal && !tree.Within(l.Root, tree.Real(dir)) {
		return nil, fault.At(dir, 0, "links outside the library").Next("replace the link with a folder")
	}
	return l, nil
}

// Edit returns the file that holds a skill's instructions. A bundled skill is first copied to
// the top library; with a team, the skill is that library's, copied there if need be.
func (m *Manager) Edit(name, team string, mode Mode) (Authored, error) {
	var result Authored
	var err error
	result.Outcome, err = m.write("edit "+name, mode, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		e, err := w.findSkill(name)
		if err != nil {
			return err
		}
		l, err := w.writable(team)
		if err != nil {
			return err
		}
		if team != "" {
			e = cmp.Or(l.Find(e.ID), e)
		}
		loaded, loadErr := e.Load()
		if e.Library == l || team == "" && e.Library.Layer != library.Bundled {
			// A skill that does not read opens at its fault.
			if result.File = e.Path; loadErr != nil {
				result.File = cmp.Or(fault.From(loadErr).Path, e.Path)
			} else {
				result.File = skill.PathOf(e.Path, loaded.BodyFile)
			}
			return nil
		}
		if loadErr != nil {
			return loadErr
		}
		files, err := loaded.Files.Load(tree.Exact)
		if err != nil {
			return err
		}
		result.File = filepath.Join(l.SkillPath(e.ID), loaded.BodyFile)
		return s.edit(disk.PutFolder(l.SkillPath(e.ID), nil, files))
	})
	return result, err
}

// ResetSkill moves the top library's copy of a skill into the backups, so that the one it shadows is in force again.
func (m *Manager) ResetSkill(name string, mode Mode) (*Outcome, error) {
	return m.write("edit --reset "+name, mode, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		e, err := w.findSkill(name)
		switch {
		case err != nil:
			return err
		case e.Library != w.Top():
			s.outcome.note(e.ID, "is already the original")
			return nil
		case len(e.Shadows) == 0:
			return fault.At(e.Path, 0, "has no original in a lower library to go back to").Next("%s", m.Command("log "+e.ID))
		}
		record, err := w.record()
		if err != nil {
			return err
		}
		if err := s.edit(disk.Discard(e.Path)); err != nil || len(record.Skills[e.ID]) == 0 {
			return err
		}
		// It stays where it is installed, although a bundled skill is opt-in.
		return s.apply(ApplyRequest{Skills: []string{e.ID}, released: []string{e.ID}})
	})
}
