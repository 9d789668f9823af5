package manager

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/check/audit"
	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// gate decides what leaves and enters the library at root.
type gate struct {
	*session
	root string
}

// refusals holds the reasons against each change, by its name.
type refusals = map[string][]*fault.Error

func (s *session) gate(root string) clone.Gate {
	g := gate{s, root}
	return clone.Gate{Send: g.send, Receive: g.receive, Secrets: g.secrets}
}

// send runs what `validate` runs, so that the library's hook then agrees, and looks for secrets outside skills too.
func (g gate) send(ctx context.Context, step clone.Step) (refusals, error) {
	names := map[string]string{}
	var paths []string
	for _, change := range step.Changes {
		// In a preview, what the merge would move is not in its new place yet.
		if path := filepath.Join(g.root, change.After); change.After != "" && tree.Exists(path) {
			names[change.After], paths = change.Name, append(paths, path)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	report, err := g.Validate(ctx, ValidateOptions{Paths: paths})
	if err != nil {
		return nil, err
	}
	step.Changes = slices.DeleteFunc(slices.Clone(step.Changes), func(c clone.Change) bool { return c.IsSkill })
	secrets, _, err := g.findSecrets(ctx, step)
	return g.refuse(append(report.Errors(), secrets...), names, "was not shared"), err
}

func (g gate) receive(ctx context.Context, step clone.Step) (refusals, error) {
	names := step.Reached()
	if len(names) == 0 {
		return nil, nil
	}
	sources, unreadable, err := g.sources(ctx, step, names)
	if err != nil {
		return nil, err
	}
	waivers, err := g.waiversWith(ctx, step.After)
	report := check.Audit(waivers, sources...)
	// A skill that does not read reaches no tool, so it need not hold up the others.
	findings := slices.DeleteFunc(report.Errors(), func(f check.Finding) bool { return f.Waiver == "" && unreadable[f.Skill] })
	if report.Waived > 0 && len(findings) == 0 {
		g.outcome.note("", "what came in has %s that a library waives; see %s", text.Count(report.Waived, "audit finding"), filepath.Join(g.root, check.WaiversDir))
	}
	return g.refuse(findings, names, "is incoming, so nothing came in"), err
}

func (g gate) secrets(ctx context.Context, step clone.Step) (refusals, error) {
	findings, names, err := g.findSecrets(ctx, step)
	return g.refuse(findings, names, "is in an unpushed commit"), err
}

// findSecrets searches all that a step adds or changes. names holds the change of each path.
func (g gate) findSecrets(ctx context.Context, step clone.Step) (findings []check.Finding, names map[string]string, err error) {
	names = map[string]string{}
	for _, change := range step.Changes {
		if change.After != "" {
			names[change.After] = change.Name
		}
	}
	sources, _, err := g.sources(ctx, step, names)
	if err != nil {
		return nil, nil, err
	}
	waivers, err := g.knownWaivers()
	return slices.DeleteFunc(check.Audit(waivers, sources...).Errors(), func(f check.Finding) bool { return f.Rule != string(audit.Secret) }), names, err
}

// sources reads some paths as a step leaves them. unreadable names those whose files are no skill.
func (g gate) sources(ctx context.Context, step clone.Step, names map[string]string) (sources []check.Source, unreadable map[string]bool, err error) {
	paths := slices.Sorted(maps.Keys(names))
	folders, err := step.After.Read(ctx, paths, nil)
	unreadable = map[string]bool{}
	for i, folder := range folders {
		at, single := skill.At(filepath.Join(g.root, paths[i]))
		if entry, _ := step.After.Entry(paths[i]); !single && (entry.Mode == git.Regular || entry.Mode == git.Executable) {
			at = skill.Location{Name: skill.Portable(paths[i]), Path: filepath.Dir(at.Path)} // a file that belongs to no skill
		}
		sources = append(sources, sourceOf(at, folder))
		if _, readErr := skill.Read(at.Name, at.Path, folder.Files); readErr != nil && folder.Err == nil {
			unreadable[at.Name] = true
		}
	}
	return sources, unreadable, err
}

// refuse files each finding under the change that it lies in.
func (g gate) refuse(findings []check.Finding, names map[string]string, consequence string) refusals {
	refused := refusals{}
	for _, f := range findings {
		file := f.File
		if relative, err := filepath.Rel(g.root, file); err == nil {
			file = filepath.ToSlash(relative)
		}
		path, found := revision.Enclosing(file, names)
		for other := range names {
			if at, _ := skill.At(other); !found && at.Name == f.Skill {
				path, found = other, true
			}
		}
		if found {
			problem := f.Fault()
			problem.Cause += " (" + path + " " + consequence + ")"
			refused[names[path]] = append(refused[names[path]], problem)
		}
	}
	return refused
}

// knownWaivers returns those of every library in scope.
func (m *Manager) knownWaivers(more ...string) (check.Waivers, error) {
	libraries, err := m.Libraries()
	for _, l := range libraries {
		if l.Layer != library.Bundled {
			more = append(more, l.Root)
		}
	}
	waivers, _ := check.LoadWaivers(more...) // a file that does not read waives nothing
	return waivers, err
}

// waiversWith adds the waivers that arrive together with the skills.
func (g gate) waiversWith(ctx context.Context, incoming *clone.Snapshot) (check.Waivers, error) {
	files, err := incoming.ReadOne(ctx, check.WaiversDir)
	if err != nil || len(files) == 0 {
		return g.knownWaivers()
	}
	dir, err := os.MkdirTemp("", "skills-manager-waivers-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if err := source.WriteTree(filepath.Join(dir, check.WaiversDir), files); err != nil {
		return nil, err
	}
	return g.knownWaivers(dir)
}

func sourceOf(at skill.Location, folder revision.Folder) check.Source {
	return check.Source{ID: at.Name, Path: at.Path, Scan: func() (tree.Listing, error) { return tree.Listing{Files: folder.Files}, folder.Err }}
}
