package manager

import (
	"cmp"
	"context"
	"strings"

	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// inLibrary returns the skill that NAME or LIBRARY@NAME stands for, or nil for any other spelling.
func (m *Manager) inLibrary(spelling string) (*library.Entry, error) {
	from, name, qualified := strings.Cut(spelling, "@")
	if !qualified {
		from, name = "", spelling
	}
	if !skill.ValidID(name) || qualified && !skill.ValidID(from) {
		return nil, nil
	}
	// A project's own scope has no personal or team library.
	options := m.Options
	options.Project = false
	user, err := Open(options)
	if err != nil {
		return nil, err
	}
	w, err := user.load()
	if err != nil {
		return nil, err
	}
	e, err := w.Find(name)
	if qualified {
		var l *library.Library
		if l, err = w.Library(from); err == nil {
			e, err = (&library.Stack{Skills: l.Skills}).Find(name)
		}
	}
	if err == nil {
		return e, nil
	}
	if tree.Exists(m.Machine.Abs(cmp.Or(from, name))) {
		return nil, nil
	}
	return nil, fault.From(err).Next("give owner/repo, a git URL, a folder, or a name from `skills-manager list-skills`")
}

// copyOfEntry pins a copy to what the original follows or, failing that, to its team library.
func (m *Manager) copyOfEntry(ctx context.Context, e *library.Entry, id string) source.Copy {
	loaded, err := e.Load()
	if err != nil {
		return source.Copy{ID: id, Err: err}
	}
	c := source.CopyOf(loaded, id)
	if e.Library.Root == "" || c.Err != nil {
		return c
	}
	var lock source.Lock
	lock, c.Err = source.ReadLock(e.Library.Root)
	if c.Pin = lock.Skills[e.ID]; c.Pin.URL == "" && c.Err == nil && e.Library.Layer == library.Team {
		c.Pin, c.Err = m.teamOrigin(ctx, e)
	}
	if c.Pin.URL != "" && id != e.ID {
		c.Pin.Name, c.Pin.Digest = cmp.Or(c.Pin.Name, e.ID), "" // the digest covers the name
	}
	return c
}

func (m *Manager) teamOrigin(ctx context.Context, e *library.Entry) (source.Pin, error) {
	teams, err := library.LoadTeams(m.Machine)
	if err != nil {
		return source.Pin{}, err
	}
	c, err := clone.Open(ctx, e.Library.Root, git.Network{})
	if err != nil {
		return source.Pin{}, err
	}
	defer c.Close()
	pin, err := c.Origin(ctx, e.ID)
	if pin.URL != "" {
		pin.Ref = cmp.Or(linkOf(teams, e.Library.Name).Pin, pin.Ref)
	}
	return pin, err
}
