package manager

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// detect returns the sign of each tool that is installed or, in a project, used there.
func (w *workspace) detect() (map[string]string, error) {
	ledger, err := disk.LoadLedger(w.Machine.StateDir)
	if err != nil {
		return nil, err
	}
	probe := &tool.Probe{Scope: w.places, Ours: ledger.WeCreated}
	signs := map[string]string{}
	for _, t := range w.tools {
		if sign := t.Detect(probe); sign != "" {
			signs[t.ID] = sign
		}
	}
	return signs, nil
}

// target resolves a tool's locations, and marks those that may not be written.
func (w *workspace) target(t *tool.Tool, detected string, record *disk.Record) *plan.Target {
	target := &plan.Target{Tool: t, Detected: detected, Locations: w.places.Locations(t)}
	for i := range target.Locations {
		l := &target.Locations[i]
		if !l.Reliable {
			continue
		}
		err := w.refuse(*l)
		if err == nil && l.Kind != tool.Skills {
			err = w.refuse(w.support())
		}
		if err != nil || w.handWritten(*l, record) {
			l.Reliable, target.Refusal = false, cmp.Or(target.Refusal, err)
		}
	}
	return target
}

func (w *workspace) support() tool.Location {
	dir := w.places.SupportDir()
	return tool.Location{Path: w.places.Real(dir), Nominal: dir, Kind: tool.Skills}
}

// refuse says why a location may not be written, or returns nil.
func (w *workspace) refuse(l tool.Location) error {
	isFolder := l.Kind == tool.Skills || l.Kind == tool.Rules
	for _, lib := range w.Stack.Libraries {
		if lib.Root == "" {
			continue
		}
		for _, dir := range []string{lib.Root, w.places.Real(filepath.Join(lib.Root, library.SkillsDir))} {
			if tree.Within(dir, l.Path) || isFolder && tree.Within(l.Path, dir) {
				wayOut := "replace the link with a folder of its own"
				if l.Pinned {
					wayOut = "point the tool's path setting at a folder of its own"
				}
				return fault.At(l.Nominal, 0, "overlaps the library %s, so nothing is written there", dir).Next("%s; `apply --link` links each skill instead", wayOut)
			}
		}
	}
	if w.Project && l.Path != l.Nominal && !w.staysInProject(l, isFolder) {
		return fault.At(l.Nominal, 0, "leads to %s, outside the project's tool folders, so nothing is written there", l.Path).Next("replace the link")
	}
	return nil
}

// staysInProject accepts a project's link only if it leads to another place of the same sort in the project.
func (w *workspace) staysInProject(l tool.Location, isFolder bool) bool {
	rel, err := filepath.Rel(w.Scope.Root, l.Path)
	if err != nil || !filepath.IsLocal(rel) || slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(rel)), "/"), ".git") {
		return false
	}
	if isFolder || l.Kind == tool.Listed {
		return filepath.Base(l.Path) == filepath.Base(l.Nominal) && w.belongsToTool(rel)
	}
	// Instructions are often kept elsewhere and linked to, and a marked section there costs no byte. A README is for people.
	return filepath.Ext(l.Path) == ".md" && !strings.EqualFold(filepath.Base(l.Path), "README.md")
}

// belongsToTool reports whether a path from the project's root is a tool's file, or lies in a tool's folder.
func (w *workspace) belongsToTool(rel string) bool {
	top := func(rel string) string {
		first, _, _ := strings.Cut(filepath.ToSlash(rel), "/")
		return first
	}
	return top(rel) != library.SkillsDir && slices.ContainsFunc(w.tools, func(t *tool.Tool) bool {
		return slices.ContainsFunc(w.places.Locations(t), func(l tool.Location) bool {
			own, err := filepath.Rel(w.Scope.Root, l.Nominal)
			return err == nil && top(own) == top(rel)
		})
	})
}

// handWritten reports a project's own skills folder, which one tool would also use.
func (w *workspace) handWritten(l tool.Location, record *disk.Record) bool {
	if !w.Project || l.Path != filepath.Join(w.Scope.Root, library.SkillsDir) {
		return false
	}
	entries, _ := os.ReadDir(l.Path)
	for _, entry := range entries {
		if record.Find(entry.Name(), disk.Key{Path: filepath.Join(l.Path, entry.Name())}) == nil {
			return true
		}
	}
	return false
}

// reviewRecord follows folders that have become links since they were written, and sets
// aside what may not be acted on: items now inside a library, and a project's claims outside its tools' folders.
func (w *workspace) reviewRecord(record *disk.Record) (problems []plan.Problem) {
	type verdict struct {
		real string
		err  error
	}
	verdicts := map[string]verdict{}
	claims := map[string][]tool.Location{}
	record.Review(func(it *disk.Item) bool {
		place, name := it.Path, ""
		if !it.Kind.IsPart() {
			cut := strings.LastIndexByte(place, filepath.Separator)
			place, name = place[:max(cut, 0)], place[max(cut, 0):]
		}
		v, seen := verdicts[place]
		if !seen {
			l := tool.Location{Path: w.places.Real(place), Nominal: place, Kind: tool.Skills}
			if it.Kind.IsPart() {
				l.Kind = tool.Merged
			}
			v = verdict{real: l.Path, err: w.refuse(l)}
			verdicts[place] = v
		}
		if v.err != nil {
			return false
		}
		if v.real != place {
			it.Path = v.real + name
		}
		if !w.Project || w.mayClaim(it, v.real, claims) {
			return true
		}
		if w.tools.Lookup(it.Tools[0]) != nil && len(w.untrusted) == 0 {
			problem := fault.At(record.RecordPath, 0, "lists %s, which is not a place of %s; it is left alone", it.Path, it.Tools[0]).Next("delete that line")
			problems = append(problems, plan.Problem{Skill: it.Skill, Error: problem})
		}
		return false
	})
	return problems
}

// mayClaim reports whether a project's record could rightly hold an item.
func (w *workspace) mayClaim(it *disk.Item, place string, claims map[string][]tool.Location) bool {
	t := w.tools.Lookup(it.Tools[0])
	if t == nil || it.Kind != disk.Entry && !skill.ValidID(it.Skill) {
		return false
	}
	if claims[t.ID] == nil {
		claims[t.ID] = append(w.places.Locations(t), w.support())
	}
	return slices.ContainsFunc(claims[t.ID], func(l tool.Location) bool {
		switch name := filepath.Base(it.Path); it.Kind {
		case disk.Folder:
			return l.Path == place && l.Kind == tool.Skills && name == it.Skill && (l.Reliable || l.Path == w.support().Path)
		case disk.File:
			return l.Path == place && l.Kind == tool.Rules && name == it.Skill+t.RulesDir.Ext
		case disk.Section:
			return l.Path == place && l.Kind == tool.Merged || place == filepath.Join(w.support().Path, t.ID+".md")
		case disk.Entry:
			return l.Path == place && l.Kind == tool.Listed && strings.HasPrefix(it.Part, t.Config.Key+"=")
		}
		return false
	})
}
