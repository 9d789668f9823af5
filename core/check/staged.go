package check

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Stage is the skills of the next commit. Only those that it touches are read,
// so that a commit costs the same in a library of any size.
type Stage struct {
	// All is every skill, and Changed those that the commit changes.
	All     []skill.Location
	Changed []Source
	// Links names the links that stand in for a skill's folder.
	Links []string
	// Mentioning is the other skills that name one which the commit removes.
	Mentioning []Source
	// Strays is the folders that the commit leaves without a definition.
	Strays []Finding
	// Escapes is those of Links that the commit points out of the checkout.
	Escapes []Finding
	// Wider is true if the commit removes a skill, or changes a file outside any.
	Wider bool

	checkout *Checkout
	index    *revision.Revision
}

// Stage reads the index that git is about to commit, for the skills below a folder.
func (c *Checkout) Stage(ctx context.Context, skillsDir string) (*Stage, error) {
	changes, err := c.repo.Staged(ctx, ".")
	if err != nil {
		return nil, err
	}
	entries, err := c.repo.Index(ctx)
	if err != nil {
		return nil, err
	}
	s := &Stage{checkout: c, index: revision.Of(c.repo, entries)}
	c.opened = append(c.opened, s.index)
	below := c.inRepo(skillsDir)
	touched := map[string]bool{}
	for _, at := range s.index.Skills(below) {
		s.All, touched[at] = append(s.All, c.locate(at)), false
	}
	for _, entry := range s.index.Below(below) {
		if _, inside := revision.Enclosing(entry.Path, touched); entry.Mode == git.Link && !inside {
			s.Links = append(s.Links, path.Base(entry.Path))
		}
	}
	removed := s.sortChanges(ctx, changes, below, touched)

	var changed, mentioning []string
	for at, isTouched := range touched {
		if isTouched {
			changed = append(changed, at)
		}
	}
	if len(removed) > 0 {
		files, err := c.repo.StagedWith(ctx, removed, below)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if at, ok := revision.Enclosing(file, touched); ok && !touched[at] {
				mentioning, touched[at] = append(mentioning, at), true
			}
		}
	}
	if s.Changed, err = s.read(ctx, changed); err == nil {
		s.Mentioning, err = s.read(ctx, mentioning)
	}
	return s, err
}

// sortChanges marks the skills that changes touch, and returns the names of those that they remove.
func (s *Stage) sortChanges(ctx context.Context, changes []git.Change, below string, touched map[string]bool) (removed []string) {
	for _, change := range changes {
		if at, ok := revision.Enclosing(change.Path, touched); ok {
			touched[at] = true
			continue
		}
		s.Wider = true
		at, defines := revision.SkillOf(change.Path)
		if defines {
			removed = append(removed, s.checkout.locate(at).Name)
		}
		if change.New.Mode == git.Link && strings.HasPrefix(change.Path, below+"/") {
			if _, err := s.index.Resolve(ctx, change.Path); err != nil {
				s.Escapes = append(s.Escapes, outsideLink.Of(s.placed(fault.In(change.Path, err))))
			}
		}
		dir := path.Dir(change.Path)
		if _, found := s.index.Entry(dir + "/" + skill.PromptFile); found && strings.HasPrefix(dir, below+"/") {
			s.Strays = append(s.Strays, Stray(s.checkout.onDisk(dir), true))
		}
	}
	s.Strays = slices.Compact(s.Strays)
	return removed
}

func (s *Stage) read(ctx context.Context, names []string) ([]Source, error) {
	slices.Sort(names)
	folders, err := s.index.Read(ctx, names, nil)
	sources := make([]Source, len(names))
	for i, folder := range folders {
		l := s.checkout.locate(names[i])
		sources[i] = Source{ID: l.Name, Path: l.Path, Scan: func() (tree.Listing, error) {
			return tree.Listing{Files: folder.Files, Skipped: folder.Skipped}, s.placed(folder.Err)
		}}
	}
	return sources, err
}

// placed gives an error that has git's name for a file its path on disk.
func (s *Stage) placed(err error) error {
	if err == nil {
		return nil
	}
	e := fault.From(err)
	e.Path = s.checkout.onDisk(e.Path)
	return e
}

// Export copies the staged YAML and JSON of some files and folders into dir, for the readers of files on disk.
func (s *Stage) Export(ctx context.Context, dir string, names ...string) error {
	folders, err := s.index.Read(ctx, names, func(name string) bool { return hasExtension(name, ".yaml", ".yml", ".json", ".lock") })
	for i, folder := range folders {
		err = errors.Join(err, s.placed(folder.Err))
		for _, f := range folder.Files {
			to := filepath.Join(dir, names[i], f.Path)
			if _, isFile := s.index.Entry(names[i]); isFile && f.Path == names[i] {
				to = filepath.Dir(to)
			}
			data, readErr := f.Bytes()
			err = errors.Join(err, readErr, os.MkdirAll(filepath.Dir(to), 0o700), os.WriteFile(to, data, 0o600))
		}
	}
	return err
}

// Orphaned keeps, of the report on Stage.Mentioning, what the commit is to blame for.
func Orphaned(r Report) Report {
	return Report{Findings: slices.DeleteFunc(r.Findings, func(f Finding) bool { return f.Rule != missingDependency.ID })}
}
