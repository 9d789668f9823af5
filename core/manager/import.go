package manager

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// ImportRequest says what to bring into the library.
type ImportRequest struct {
	Mode
	// Paths are only read. Without any, what the tools hold is imported and taken over.
	Paths []string
	// Sections also takes the sections of AGENTS.md and its like.
	Sections bool
	// Team names a team library to write to.
	Team string
}

// Imported is the result of Import. What could not be read is among the problems.
type Imported struct {
	Skills  []ImportedSkill `json:"skills"`
	Skipped []tree.Skipped  `json:"skipped"`
	*Outcome
}

// ImportedSkill is one skill, and every copy of it that was found.
type ImportedSkill struct {
	Name       string           `json:"name"`
	Kind       intake.Kind      `json:"kind"`
	Activation skill.Activation `json:"activation"`
	// New is false if the library had it already.
	New  bool     `json:"new"`
	From []string `json:"from"`
	// Tools are those that had it.
	Tools  []string    `json:"tools,omitempty"`
	Source *source.Pin `json:"source,omitempty"`
}

// find is something that was found, and how the tools stand to it.
type find struct {
	*intake.Found
	// readers are the tools that load it where it is, and owner names that place.
	readers []string
	owner   string
	// stays is true for what is never taken over.
	stays bool
	// mirrored is true in another manager's source folder, and filtered lists the tools that it keeps the skill from.
	mirrored bool
	filtered []string
	upstream *intake.Upstream
}

// importing is one run of Import.
type importing struct {
	*vendoring
	reader *intake.Reader
	result *Imported
	finds  []*find
	// sourceLinks are tools' folders that lead into another manager's source folder.
	sourceLinks []string
	// unwritten are the skills that the library could not take this time.
	unwritten  []*newcomer
	unfinished unfinishedImport
}

// Import brings skills, rules, archives and templates into the library.
func (m *Manager) Import(req ImportRequest) (Imported, error) {
	result := Imported{Skills: []ImportedSkill{}, Skipped: []tree.Skipped{}}
	var err error
	result.Outcome, err = m.write(commandLine("import", req.Paths, nil), req.Mode, func(s *session) error {
		im, err := s.importing(req, &result)
		if err != nil {
			return err
		}
		defer im.reader.Close()
		if err := im.loadUnfinished(); err != nil {
			return err
		}
		if len(req.Paths) > 0 {
			err = im.searchPaths(req.Paths)
		} else {
			err = im.searchTools()
		}
		if err != nil {
			return err
		}
		newcomers, err := im.shelve(im.gather())
		switch {
		case err != nil:
			return err
		case len(req.Paths) > 0:
			return im.settled(newcomers)
		}
		return im.takeOver(newcomers)
	})
	return result, err
}

func (s *session) importing(req ImportRequest, result *Imported) (*importing, error) {
	v, err := s.vendoring(req.Team, git.Network{})
	if err != nil {
		return nil, err
	}
	return &importing{vendoring: v, result: result, reader: &intake.Reader{Tools: v.w.tools, Home: s.Machine.Home, Sections: req.Sections}}, nil
}

func (im *importing) searchPaths(paths []string) error {
	if !im.Project {
		im.reader.Demotes = im.projectRuleTest()
	}
	for _, typed := range paths {
		path := im.Machine.Abs(typed)
		found, err := im.reader.Path(path)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fault.At(path, 0, "holds no skill, rule file or workflow template").Next("skills-manager import --help")
		}
		first := len(im.finds)
		for _, f := range found {
			im.finds = append(im.finds, &find{Found: f, stays: true})
		}
		if !isFolder(path) {
			continue
		}
		if err := im.followSkillsLock(filepath.Join(path, intake.ProjectLock), im.finds[first:]); err != nil {
			return err
		}
		if err := followSkillshareSources(path, im.finds[first:]); err != nil {
			return err
		}
	}
	return nil
}

// projectRuleTest returns a test for a file that no tool loads in every project.
func (im *importing) projectRuleTest() func(path string) bool {
	var global []string
	for _, t := range im.w.tools {
		for _, l := range im.w.places.Locations(t) {
			if l.Kind == tool.Rules || l.Kind == tool.Merged {
				global = append(global, l.Path, l.Nominal)
			}
		}
	}
	global = append(global, im.continueConfig())
	return func(path string) bool {
		return !slices.ContainsFunc(global, func(place string) bool { return tree.Within(place, path) })
	}
}

// shelve audits the new skills and writes them to the library. It returns all that the library then has.
func (im *importing) shelve(all []*newcomer) ([]*newcomer, error) {
	if err := im.screen(all); err != nil {
		return nil, err
	}
	fresh := slices.DeleteFunc(slices.Clone(all), func(n *newcomer) bool { return !n.fresh || n.failed })
	for _, n := range fresh {
		im.unfinished.Added[n.id] = true
	}
	if err := im.saveUnfinished(); err != nil {
		return nil, err
	}
	changes := make([]disk.Change, len(fresh))
	parallel.Each(len(fresh), func(i int) { changes[i] = disk.PutFolder(im.library.SkillPath(fresh[i].id), nil, fresh[i].files) })
	if err := im.edit(changes...); err != nil && !slices.ContainsFunc(changes, func(c disk.Change) bool { return c.Err != nil }) {
		return nil, err
	}
	for i, c := range changes {
		if fresh[i].failed = c.Err != nil; c.Err != nil {
			im.outcome.fail(fresh[i].id, c.Err)
			im.unwritten = append(im.unwritten, fresh[i])
		}
	}
	all = slices.DeleteFunc(all, func(n *newcomer) bool { return n.failed })
	for _, n := range all {
		im.report(n)
	}
	return all, im.pinUpstreams(all)
}

// screen marks the skills that fail the audit.
func (im *importing) screen(all []*newcomer) error {
	var sources []check.Source
	byID := map[string]*newcomer{}
	for _, n := range all {
		if n.fresh && !n.failed {
			sources, byID[n.id] = append(sources, check.FromFiles(n.id, n.finds[0].Path, n.files)), n
		}
	}
	waivers, err := im.knownWaivers()
	if err != nil {
		return err
	}
	warned := map[string]bool{}
	for _, f := range check.Audit(waivers, sources...).Findings {
		switch n := byID[f.Skill]; {
		case f.Severity == check.Error:
			problem := f.Fault()
			if n.finds[0].Kind != intake.Skill {
				// The line is one of the skill that was made from the file.
				problem.Path, problem.Line = n.finds[0].Path, 0
			}
			n.failed = true
			im.outcome.fail(f.Skill, problem)
		case !warned[f.Skill]:
			warned[f.Skill] = true
			im.outcome.note(f.Skill, "the audit has warnings; `%s` shows them", im.Command("validate"))
		}
	}
	return nil
}

func (im *importing) report(n *newcomer) {
	first := n.finds[0]
	info := ImportedSkill{Name: n.id, Kind: first.Kind, Activation: first.Summary.Activation, New: n.fresh, Tools: n.readers(), Source: n.pin}
	for _, f := range n.finds {
		info.From = append(info.From, f.Path)
	}
	im.result.Skills = append(im.result.Skills, info)
	if !im.isNew(n) {
		return
	}
	for _, message := range first.Notes {
		im.outcome.note(n.id, "%s", message)
	}
	if n.id != first.Name {
		im.outcome.note(n.id, "another skill is called %s, so this one, from %s, has a name of its own", first.Name, first.Path)
	} else if lower := im.w.Lookup(n.id); n.fresh && lower != nil {
		im.outcome.note(n.id, "the %s library has a skill of this name too; the higher library wins", lower.Library.Name)
	}
}

func (im *importing) pinUpstreams(all []*newcomer) error {
	known := len(im.lock.Skills)
	for _, n := range all {
		if _, pinned := im.lock.Skills[n.id]; n.pin != nil && !pinned {
			im.lock.Skills[n.id] = *n.pin
		}
	}
	if len(im.lock.Skills) == known {
		return nil
	}
	changes, err := replaceFile(filepath.Join(im.library.Root, source.LockFile), im.lock.Bytes())
	if err != nil {
		return err
	}
	return im.edit(changes...)
}

// placeKey is equal for two spellings of one place.
func (m *Manager) placeKey(path string) string {
	if m.Machine.OS == "linux" {
		return path
	}
	return strings.ToLower(path)
}
