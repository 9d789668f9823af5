package clone

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// commit commits the changes that pass the gate. The others stay in the work tree.
func (s *syncer) commit(ctx context.Context) error {
	paths := s.committable()
	if len(paths) == 0 {
		return nil
	}
	draft, step, err := s.draft(ctx, paths)
	if err != nil {
		return err
	}
	defer draft.Close()
	refused, err := s.vet(ctx, step, s.Gate.Send)
	if err != nil {
		return err
	}
	if !s.mayDelete(step) {
		refused = append(refused, slices.DeleteFunc(slices.Clone(step.Changes), func(c Change) bool { return c.Action != Removed })...)
	}
	if len(refused) > 0 {
		var held []string
		for _, change := range refused {
			held = append(held, change.Before, change.After)
		}
		paths = outside(paths, held)
		if draft, step, err = s.draft(ctx, paths); err != nil {
			return err
		}
		defer draft.Close()
	}
	if len(step.Changes) > 0 {
		if err := s.record(ctx, draft, message(step.Changes)); err != nil {
			return err
		}
		s.Committed, s.vetted = step.Changes, step.After
		s.Ignored = s.ignored(ctx, step.Changes)
	}
	if s.Preview || len(paths) == 0 {
		return nil
	}
	// With no changes this still mends the index of a run that was killed after its commit.
	return s.repo.Stage(ctx, paths)
}

// ignored returns what tools get of some changed skills here, and no other clone will.
func (s *syncer) ignored(ctx context.Context, changes []Change) []string {
	if s.Remote.URL == "" {
		return nil
	}
	changed := map[string]bool{}
	for _, change := range changes {
		if change.IsSkill && change.After != "" {
			changed[change.After] = true
		}
	}
	names, _ := s.repo.Ignored(ctx, skillsFolder) // it is only for a note
	return slices.DeleteFunc(names, func(name string) bool {
		_, inside := revision.Enclosing(name, changed)
		return !inside || tree.InLitter(name)
	})
}

func (s *syncer) draft(ctx context.Context, paths []string) (*git.Draft, Step, error) {
	draft, err := s.repo.NewDraft(ctx, s.Head)
	if err != nil {
		return nil, Step{}, err
	}
	var id string
	var step Step
	if err = draft.Add(ctx, paths); err == nil {
		id, err = draft.Tree(ctx)
	}
	if err == nil {
		step, err = s.step(ctx, s.Head, id)
	}
	if err != nil {
		draft.Close()
	}
	return draft, step, err
}

func (s *syncer) record(ctx context.Context, draft *git.Draft, message string) error {
	if s.Preview {
		id, err := draft.Tree(ctx)
		if err == nil {
			s.Head, err = s.repo.Sketch(ctx, id, message, s.Head)
		}
		return err
	}
	// The library's hook calls this program, which need not be on PATH.
	program, _ := os.Executable()
	if err := draft.Commit(ctx, message, "SKILLS_MANAGER="+filepath.ToSlash(program)); err != nil {
		return fault.In(s.repo.Dir, err).Next("nothing was committed, and your edits are still there; fix what git or its hooks object to, then run `skills-manager sync` again")
	}
	var err error
	s.Head, err = s.repo.Resolve(ctx, "HEAD")
	return err
}

// committable leaves out links and repositories, which would be empty in any other clone.
func (s *syncer) committable() []string {
	var held []string
	for _, name := range s.Changed {
		name, isRepository := strings.CutSuffix(name, "/")
		info, err := os.Lstat(filepath.Join(s.repo.Dir, name))
		isLink := err == nil && info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0
		switch {
		case !isLink && !isRepository:
		case s.skillAround(name) == "":
			held, s.Local = append(held, name), append(s.Local, name)
		default:
			held = append(held, s.skillAround(name))
			s.fail(fault.At(filepath.Join(s.repo.Dir, name), 0, "is a link or a repository, so its skill was not committed").Next("replace it with a copy"))
		}
	}
	return outside(s.Changed, held)
}

// skillAround returns the skill folder that holds a path, or "".
func (s *syncer) skillAround(name string) string {
	for i, c := range name {
		if c != '/' {
			continue
		}
		if entries, _ := os.ReadDir(filepath.Join(s.repo.Dir, name[:i])); skill.IsFolder(entries) {
			return name[:i]
		}
	}
	return ""
}

// outside returns the paths that lie in none of some folders.
func outside(paths, folders []string) []string {
	held := map[string]bool{}
	for _, folder := range folders {
		held[folder] = true
	}
	delete(held, "")
	return slices.DeleteFunc(slices.Clone(paths), func(name string) bool {
		_, inside := revision.Enclosing(name, held)
		return inside
	})
}

// message names the skills in the subject, and every change in the body if the subject cannot.
func message(changes []Change) string {
	named := slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.IsSkill })
	if len(named) == 0 {
		named = changes
	}
	var clauses []string
	for _, kind := range []struct {
		action Action
		verb   string
	}{{Added, "add"}, {Changed, "update"}, {Removed, "remove"}} {
		if names := Names(named, kind.action); len(names) > 0 {
			clauses = append(clauses, kind.verb+" "+text.List(names, 3))
		}
	}
	subject := text.OneLine(strings.Join(clauses, "; "))
	var out strings.Builder
	out.WriteString(strings.ToUpper(subject[:1]) + subject[1:] + "\n\n")
	for _, change := range changes {
		if len(named) > 3 || !slices.Contains(named, change) && change.Name != source.LockFile {
			fmt.Fprintf(&out, "%s %s\n", change.Action, text.OneLine(change.Name))
		}
	}
	return out.String()
}
