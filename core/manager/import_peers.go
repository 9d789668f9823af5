package manager

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// followSkillsLock gives finds the sources that the lock of `skills` has for them.
func (im *importing) followSkillsLock(lock string, finds []*find) error {
	upstreams, err := intake.ReadSkillsLock(lock)
	if err != nil {
		return err
	}
	// Its own copy is in the shared folder. Only where that has none is a tool's taken for it.
	for _, sharedOnly := range []bool{true, false} {
		for _, f := range finds {
			name := skill.Portable(filepath.Base(f.Path))
			u, listed := upstreams[name]
			if listed && f.Kind == intake.Skill && f.Readable() && (!sharedOnly || tool.Location{Nominal: filepath.Dir(f.Path)}.IsShared()) {
				f.upstream = &u
				delete(upstreams, name)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(upstreams)) {
		if url := upstreams[name].Pin.URL; url != "" && im.w.Lookup(name) == nil {
			reason := "lists " + name + ", which is not installed; fetch it with `" + im.Command("add "+url+"@"+name) + "`"
			im.result.Skipped = append(im.result.Skipped, tree.Skipped{Path: lock, Reason: reason})
		}
	}
	return nil
}

func followSkillshareSources(dir string, finds []*find) error {
	upstreams, err := intake.ReadSkillshareSources(dir)
	for _, f := range finds {
		// An entry is for a skill, or for a whole repository that lies there.
		for at := f.Path; len(upstreams) > 0 && len(at) > len(dir) && f.upstream == nil; at = filepath.Dir(at) {
			if u, listed := upstreams[at]; listed {
				if below, _ := filepath.Rel(at, f.Path); below != "." {
					u.Pin.Path = filepath.ToSlash(filepath.Join(u.Pin.Path, below))
				}
				f.upstream = &u
			}
		}
	}
	return err
}

// skillshare returns that manager's settings for the scope, or nil.
func (im *importing) skillshare() (*intake.Skillshare, error) {
	if !im.Project {
		config := im.Machine.Abs(cmp.Or(im.Machine.Getenv("XDG_CONFIG_HOME"), "~/.config"))
		if appData := im.Machine.Getenv("APPDATA"); im.Machine.OS == "windows" && appData != "" && !tree.Exists(filepath.Join(config, "skillshare")) {
			config = appData
		}
		return intake.ReadSkillshare(filepath.Join(config, "skillshare"), im.Machine.Abs)
	}
	here := *im.Machine
	here.WorkDir = im.Scope.Root
	share, err := intake.ReadSkillshare(filepath.Join(im.Scope.Root, ".skillshare"), here.Abs)
	if share != nil && !tree.Within(im.Scope.Root, share.Source) {
		im.result.Skipped = append(im.result.Skipped, tree.Skipped{Path: share.Source, Reason: "skillshare's source lies outside the project"})
		return nil, err
	}
	return share, err
}

// searchSkillshare reads skillshare's source folder, which stays as it is.
func (im *importing) searchSkillshare(share *intake.Skillshare, sites []*site, ours func(string) bool) error {
	// A tool whose folder is a link to the source has all of it.
	var direct []string
	for _, at := range sites {
		if tree.Within(share.Source, at.Path) {
			direct, im.sourceLinks = append(direct, at.readers.IDs()...), append(im.sourceLinks, at.links...)
			if len(at.links) == 0 {
				im.sourceLinks = append(im.sourceLinks, at.Path)
			}
		}
	}
	in := im.folder(share.Source, ours)
	in.Nested = true
	first := len(im.finds)
	for _, f := range im.reader.Skills(in) {
		one := &find{Found: f, owner: "skillshare", readers: direct, stays: true, mirrored: true}
		rel, _ := filepath.Rel(share.Source, f.Path)
		for _, target := range share.Targets {
			if !target.Admits(rel) {
				one.filtered = append(one.filtered, im.toolsOf(target, sites)...)
			}
		}
		im.finds = append(im.finds, one)
	}
	return followSkillshareSources(share.Source, im.finds[first:])
}

// toolsOf returns the tools that one of skillshare's targets stands for.
func (im *importing) toolsOf(target intake.Target, sites []*site) []string {
	if t := im.w.tools.Lookup(target.Name); t != nil && !t.Convention {
		return []string{t.ID}
	}
	if i := slices.IndexFunc(sites, func(at *site) bool { return at.Path == target.Path || target.Path == "" && at.IsShared() }); i >= 0 {
		return sites[i].readers.IDs()
	}
	return nil
}
