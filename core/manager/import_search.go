package manager

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/profiles"
)

// site is a place that tools read, and those tools.
type site struct {
	tool.Location
	// readers are the tools that are here. owner is the tool whose place it is, and first any that reads it.
	readers      tool.Catalog
	owner, first *tool.Tool
	// links are the ways to it that are links, or pass through one.
	links []string
}

// searchTools reads all that the scope's tools load and that is not ours.
func (im *importing) searchTools() error {
	sites, err := im.sites()
	if err != nil {
		return err
	}
	ours, err := im.oursTest()
	if err != nil {
		return err
	}
	share, err := im.skillshare()
	if err != nil {
		return err
	}
	for _, at := range sites {
		if share == nil || !tree.Within(share.Source, at.Path) {
			im.searchSite(at, ours)
		}
	}
	lock := intake.UserLock(im.Machine.Home, im.Machine.Getenv("XDG_STATE_HOME"))
	if im.Project {
		lock = filepath.Join(im.Scope.Root, intake.ProjectLock)
	}
	if err := im.followSkillsLock(lock, im.finds); err != nil || share == nil {
		return err
	}
	return im.searchSkillshare(share, sites, ours)
}

// importable counts the skills and rules that a plain import would find, by name.
func (s *session) importable() int {
	im, err := s.importing(ImportRequest{}, &Imported{})
	if err != nil || im.searchTools() != nil {
		return 0
	}
	names := map[string]bool{}
	for _, f := range im.finds {
		if f.Readable() && (!f.stays || im.w.Lookup(f.Name) == nil) {
			names[f.Name] = true
		}
	}
	return len(names)
}

// present returns the tools that are detected or asked for.
func (im *importing) present() (map[string]string, error) {
	signs, err := im.w.detect()
	if err != nil {
		return nil, err
	}
	chosen, err := im.Selection()
	if err != nil {
		return nil, err
	}
	active, err := im.w.activeProfiles(chosen.Profiles)
	for _, id := range profiles.NewSelector(active, chosen.Overrides).NamedTools() {
		signs[id] = "selected"
	}
	return signs, err
}

// sites lists the places to search, each once.
func (im *importing) sites() ([]*site, error) {
	present, err := im.present()
	if err != nil {
		return nil, err
	}
	var sites []*site
	byPath := map[string]*site{}
	for _, t := range im.w.tools {
		for _, l := range im.readable(t, present[t.ID] != "") {
			at := byPath[l.Path]
			if at == nil {
				at = &site{Location: l, first: t}
				byPath[l.Path], sites = at, append(sites, at)
			}
			if present[t.ID] != "" && !slices.Contains(at.readers, t) {
				at.readers = append(at.readers, t)
			}
			if l.Own && (at.owner == nil || t.Convention || present[t.ID] != "" && present[at.owner.ID] == "" && !at.owner.Convention) {
				at.owner = t
			}
			if l.Nominal != l.Path && !slices.Contains(at.links, l.Nominal) {
				at.links = append(at.links, l.Nominal)
			}
		}
	}
	return sites, nil
}

// readable returns the places of a tool that exist and may be searched.
func (im *importing) readable(t *tool.Tool, present bool) []tool.Location {
	locations := im.w.places.Locations(t)
	for _, name := range slices.Sorted(maps.Keys(intake.LegacyFiles)) {
		if path := filepath.Join(im.Scope.Root, name); im.Project && intake.LegacyFiles[name] == t.ID {
			locations = append(locations, tool.Location{Path: im.w.places.Real(path), Nominal: path, Kind: tool.Rules, Own: true})
		}
	}
	if path := im.continueConfig(); t.ID == "continue" {
		locations = append(locations, tool.Location{Path: im.w.places.Real(path), Nominal: path, Kind: tool.Listed, Own: true})
	}
	return slices.DeleteFunc(locations, func(l tool.Location) bool {
		// A project shows by its dot-folders which tools it is for. Folders with ordinary names are its own.
		hidden := strings.HasPrefix(l.Nominal, im.Scope.Root+string(filepath.Separator)+".")
		wanted := present && (l.Own || tree.Within(im.Scope.Root, l.Nominal) || l.Reliable) || t.Convention || im.Project && (hidden || l.Kind == tool.Merged)
		if !wanted || !tree.Exists(l.Path) || l.Kind == tool.Listed && t.ID != "continue" || l.Kind == tool.Merged && !im.reader.Sections {
			return true
		}
		if im.Project && !isFolder(l.Path) {
			// A rule file that is a link to AGENTS.md or its like is that file, which stays.
			return !tree.Within(im.Scope.Root, l.Path) || l.Kind == tool.Rules && intake.LegacyFiles[filepath.Base(l.Path)] == ""
		}
		return im.w.refuse(l) != nil
	})
}

// continueConfig is the file in which Continue's settings list rules.
func (im *importing) continueConfig() string {
	t := im.w.tools.Lookup("continue")
	rules := t.RulesDir.Global
	if im.Project {
		rules = t.RulesDir.Project
	}
	return filepath.Join(filepath.Dir(im.w.places.Expand(t, rules)), intake.ContinueConfig)
}

// oursTest returns a test for what we wrote, and for what is, or leads to, a skill of a library.
func (im *importing) oursTest() (func(path string) bool, error) {
	record, err := im.w.record()
	if err != nil {
		return nil, err
	}
	im.w.reviewRecord(record)
	ours := map[string]bool{}
	for _, it := range record.Items() {
		ours[im.placeKey(it.Path)] = !it.Kind.IsPart()
	}
	for _, e := range im.w.Skills {
		ours[im.placeKey(cmp.Or(e.Target, e.Path))] = true
	}
	return func(path string) bool { return ours[im.placeKey(path)] || ours[im.placeKey(tree.Real(path))] }, err
}

func (im *importing) folder(path string, ours func(string) bool) intake.Folder {
	in := intake.Folder{Path: path, Ours: ours}
	if im.Project {
		in.Within = im.Scope.Root
	}
	return in
}

func (im *importing) searchSite(at *site, ours func(string) bool) {
	in := im.folder(at.Path, ours)
	for _, t := range at.readers {
		in.Nested, in.Reserved = in.Nested || t.Nested, append(in.Reserved, t.Limits.ReservedNames...)
	}
	owner := at.owner
	if len(at.readers) > 0 {
		owner = cmp.Or(owner, at.readers[0])
	}
	owner = cmp.Or(owner, at.first)
	var found []*intake.Found
	switch {
	case at.Kind == tool.Skills:
		found = im.reader.Skills(in)
	case at.Kind == tool.Merged:
		found = im.reader.Instructions(at.Path)
	case at.Kind == tool.Listed:
		found = im.reader.ContinueRules(at.Path)
	case isFolder(at.Path):
		found = im.reader.Rules(in, owner)
	default:
		// The tool would go on reading a link to the file, so that is taken over too.
		for _, path := range append(at.links, at.Path) {
			if id := intake.LegacyFiles[filepath.Base(path)]; id != "" {
				found = append(found, im.reader.Rule(path, im.w.tools.Lookup(id))...)
			}
		}
	}
	for _, f := range found {
		im.finds = append(im.finds, &find{Found: f, owner: owner.ID, readers: im.readersOf(f, at, owner), stays: f.Part})
	}
}

// readersOf returns the tools that load something at a site.
func (im *importing) readersOf(f *intake.Found, at *site, owner *tool.Tool) (readers []string) {
	if id := intake.LegacyFiles[filepath.Base(f.Path)]; id != "" && f.Kind == intake.Rule {
		return []string{id}
	}
	for _, t := range at.readers {
		if t.Nested || at.Kind != tool.Skills || filepath.Dir(f.Path) == at.Path {
			readers = append(readers, t.ID)
		}
	}
	// A project's shared folder also serves the tools that teammates use.
	if at.readers == nil && !owner.Convention || im.Project && owner.ID == sharedFolderID && !slices.Contains(readers, owner.ID) {
		readers = append(readers, owner.ID)
	}
	return readers
}
