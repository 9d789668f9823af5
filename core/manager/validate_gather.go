package manager

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// boundary is what links may not leave: the library, or a loose folder's repository.
func (t *checkTarget) boundary() string {
	if t.layers != nil {
		return t.root
	}
	dir := t.root
	if !isFolder(dir) {
		dir = filepath.Dir(dir)
	}
	if repo, _, ok := git.Find(dir); ok {
		return repo.Dir
	}
	return dir
}

// openLayers goes through the cache for the scope's own library, unless that needs a file which is broken.
func (v *validation) openLayers() *library.Stack {
	if root, _ := v.LibraryRoot(); root == v.root {
		if w, err := v.load(); err == nil {
			return w.Stack
		}
	}
	return library.Open(library.NewCache("", ""), v.layers...)
}

func (v *validation) gatherLibrary() {
	stack := v.openLayers()
	l := stack.Top()
	v.note(v.readConfig(stack)...)
	for _, problem := range l.Problems {
		v.note(check.Unreadable.Of(problem))
	}
	holdsSkill := map[string]bool{}
	for _, e := range l.Skills {
		if v.covers(e.Path) || e.Err != nil && v.covers(fault.From(e.Err).Path) {
			v.sources = append(v.sources, check.Source{ID: e.ID, Path: e.Path, Scan: e.Scan, Load: e.Load})
		}
		for dir := e.Path; dir != v.root && !holdsSkill[dir]; dir = filepath.Dir(dir) {
			holdsSkill[dir] = true
		}
	}
	for _, dir := range l.Unfinished {
		if !holdsSkill[dir] && isFolder(dir) {
			v.note(check.Stray(dir, tree.Exists(filepath.Join(dir, skill.PromptFile))))
		}
	}
	if len(v.Paths) == 0 || filepath.Base(v.root) == library.DirName && v.only[0] == v.root {
		return
	}
	// A path that was named is searched whole: many repositories keep skills outside skills/ too.
	boundary := v.boundary()
	for _, path := range v.only {
		found, _ := skill.Find(path, false) // What cannot be read in skills/ is already reported.
		for _, at := range found {
			if !holdsSkill[at.Path] {
				v.sources = append(v.sources, check.OnDisk(at, boundary))
			}
		}
	}
}

// readConfig checks the top library's adapters, profiles, lock and waivers, and takes from them what the rules need.
func (v *validation) readConfig(stack *library.Stack) (findings []check.Finding) {
	top := stack.Top()
	v.checker.Known, v.checker.Tools = stack.IDs(), v.Table.Builtin()
	// Adapters need no trust here, since they are only read.
	for _, l := range stack.Libraries {
		findings = append(findings, eachConfig(l, library.AdaptersDir, check.InvalidAdapter, func(file library.ConfigFile, src string) error {
			tools, err := v.Table.Extend(v.checker.Tools, file.Path, src)
			if err == nil {
				v.checker.Tools = tools
			}
			return err
		})...)
	}
	findings = append(findings, eachConfig(top, library.ProfilesDir, check.InvalidProfile, func(file library.ConfigFile, src string) error {
		_, err := stack.ParseProfile(file, src, v.checker.Tools)
		return err
	})...)
	lock, err := source.ReadLock(top.Root)
	if err != nil {
		findings = append(findings, check.InvalidLock.Of(err))
	}
	v.pinned = lock.IDs()
	waivers, invalid := check.LoadWaivers(top.Root)
	v.checker.Waivers = waivers
	return append(findings, invalid...)
}

func eachConfig(l *library.Library, dir string, rule check.Rule, parse func(library.ConfigFile, string) error) (findings []check.Finding) {
	files, err := l.ConfigFiles(dir)
	if err != nil {
		return []check.Finding{rule.Of(err)}
	}
	for _, file := range files {
		src, err := file.Read()
		if err == nil {
			err = parse(file, src)
		}
		if err != nil {
			finding := rule.Of(fault.In(file.Path, err))
			if !tree.Within(l.Root, finding.File) { // The fault is in a profile that it extends.
				finding = rule.Of(fault.At(file.Path, 0, "%s", err))
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

// borrowLibrary lets loose skills use the tools, skills and waivers of the scope's library.
func (v *validation) borrowLibrary() error {
	w, err := v.load()
	if err == nil {
		v.checker = w.newChecker()
		v.checker.Strict = v.Strict
	}
	return err
}

func (v *validation) gatherLoose() error {
	found, problems := skill.Find(v.root, false)
	if len(found)+len(problems) == 0 {
		return fault.At(v.root, 0, "there is no skill here").Next("a skill is a folder with %s or %s, or a file NAME%s", skill.MainFile, skill.ManifestFile, skill.SingleSuffix)
	}
	if err := v.borrowLibrary(); err != nil {
		return err
	}
	for _, problem := range problems {
		v.note(check.Unreadable.Of(problem))
	}
	boundary := v.boundary()
	for _, at := range found {
		v.sources = append(v.sources, check.OnDisk(at, boundary))
	}
	if len(found) == 1 {
		siblings, _ := os.ReadDir(filepath.Dir(found[0].Path)) // Without them, a dependency is missing.
		for _, sibling := range siblings {
			at, _ := skill.At(sibling.Name())
			v.checker.Known = append(v.checker.Known, at.Name)
		}
	}
	v.note(check.Duplicates(v.root, found)...)
	return nil
}

func (v *validation) gatherStaged(ctx context.Context, checkout *check.Checkout) error {
	if checkout == nil {
		return fault.At(v.root, 0, "--staged needs git and a git repository").Next("leave out --staged")
	}
	skillsDir := v.root
	if v.layers != nil {
		skillsDir = filepath.Join(v.root, library.SkillsDir)
	} else if skill.Defines(filepath.Base(v.root)) {
		skillsDir = filepath.Dir(v.root)
	}
	stage, err := checkout.Stage(ctx, skillsDir)
	if err != nil {
		return err
	}
	v.sources = slices.DeleteFunc(stage.Changed, func(s check.Source) bool { return !v.covers(s.Path) })
	v.mentioning = stage.Mentioning
	ids, changed := stage.Links, map[string]bool{}
	for _, s := range v.sources {
		changed[s.ID] = true
	}
	for _, at := range stage.All {
		ids = append(ids, at.Name)
	}
	v.note(check.Duplicates(v.root, slices.DeleteFunc(stage.All, func(at skill.Location) bool { return !changed[at.Name] }))...)
	if v.layers == nil {
		err := v.borrowLibrary()
		v.checker.Known = append(v.checker.Known, ids...)
		return err
	}
	v.note(stage.Strays...)
	if v.layers[len(v.layers)-1].Layer != library.Personal {
		v.note(stage.Escapes...)
	}
	return v.readStagedConfig(ctx, stage, ids)
}

// readStagedConfig is readConfig on a temporary library that has the staged files, and skills by name alone.
func (v *validation) readStagedConfig(ctx context.Context, stage *check.Stage, ids []string) error {
	dir, err := os.MkdirTemp("", "skills-manager-staged-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	dir = tree.Real(dir)
	if err := stage.Export(ctx, dir, library.ProfilesDir, library.AdaptersDir, check.WaiversDir, source.LockFile); err != nil {
		return err
	}
	top := len(v.layers) - 1
	copied := &library.Library{Name: v.layers[top].Name, Layer: v.layers[top].Layer, Root: dir}
	stack := library.Open(library.NewCache("", ""), append(v.layers[:top:top], copied)...)
	stack.Assume(ids)
	for _, f := range v.readConfig(stack) {
		f.File, f.Cause = strings.Replace(f.File, dir, v.root, 1), strings.ReplaceAll(f.Cause, dir, v.root)
		if stage.Wider {
			v.note(f)
		}
	}
	return nil
}
