package manager

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

// takeOver installs the imported skills in the place of the originals, which go to the backups.
// An original is swapped for its successor, or goes after that is in place, so no tool is ever without.
func (im *importing) takeOver(all []*newcomer) error {
	all = slices.DeleteFunc(all, func(n *newcomer) bool {
		return !im.isNew(n) && !slices.ContainsFunc(n.finds, func(f *find) bool { return !f.stays || f.mirrored && len(f.readers) > 0 })
	})
	if len(im.unfinished.ToInstall) > 0 {
		im.outcome.note("", "an earlier import was cut short, and this one finishes it")
	} else if len(all) == 0 {
		return nil
	}
	if err := im.startProject(slices.Concat(all, im.unwritten)); err != nil {
		return err
	}
	// Skills of one name are kept apart by overrides, which need all of them.
	all = slices.DeleteFunc(all, func(n *newcomer) bool {
		return slices.ContainsFunc(im.unwritten, func(other *newcomer) bool { return other.name() == n.name() })
	})
	obstacles, err := im.obstacles(all)
	if err != nil {
		return err
	}
	p, err := im.selectImported(all)
	if err != nil {
		return err
	}
	if im.Preview && len(im.sourceLinks) > 0 {
		im.outcome.note("", "the tools then get copies of their own, in place of the links to skillshare's source")
		return im.edit(obstacles...)
	}
	if len(obstacles) > 0 {
		if err := im.edit(obstacles...); err != nil {
			return err
		}
		// The tools' folders are other places now.
		chosen := p.chosen
		if p, _, err = im.prepare(ApplyRequest{}); err != nil {
			return err
		}
		p.chosen = chosen
	}
	return im.install(p, all)
}

// selectImported saves the overrides for the skills before any original goes. It returns the planner that has them.
func (im *importing) selectImported(all []*newcomer) (*planner, error) {
	p, before, err := im.prepare(ApplyRequest{})
	if err != nil {
		return nil, err
	}
	for _, n := range all {
		if e := p.Lookup(n.id); e != nil {
			im.unfinished.ToInstall = append(im.unfinished.ToInstall, n.id)
			im.spareRefused(p, e, n)
		}
	}
	im.unfinished.ToInstall = slices.Compact(slices.Sorted(slices.Values(im.unfinished.ToInstall)))
	for _, wishes := range im.wishes(p, all) {
		p.override(wishes)
	}
	if !p.chosen.equal(before) {
		if err := im.saveSelection(p.chosen); err != nil {
			return nil, err
		}
	}
	return p, im.settled(all)
}

func (im *importing) install(p *planner, all []*newcomer) error {
	p.skills = append([]string{}, im.unfinished.ToInstall...)
	im.noteCutLinks(all)
	built, changes := im.planOver(p, all)
	if err := im.carryOut(p, built, changes, p.chosen, ""); err != nil {
		return err
	}
	if err := im.edit(im.leftovers(built, all)...); err != nil || slices.ContainsFunc(changes, func(c disk.Change) bool { return c.Err != nil }) {
		return err
	}
	im.unfinished.ToInstall = nil
	return im.saveUnfinished()
}

// startProject gives a project without a profile one that names the tools that had something.
func (im *importing) startProject(all []*newcomer) error {
	if !im.Project || len(im.w.ProfileFiles(profiles.Default)) > 0 {
		return nil
	}
	var tools []string
	for _, n := range all {
		tools = append(tools, n.readers()...)
	}
	if slices.Sort(tools); tools == nil {
		tools = []string{sharedFolderID}
	}
	// The profile comes last, because it marks the project as started.
	if err := im.edit(missingFiles(im.library.Root, map[string]string{".gitattributes": gitAttributes + projectRecord + " merge=union\n"})...); err != nil {
		return err
	}
	return im.edit(missingFiles(im.library.Root, map[string]string{
		"profiles/default.yaml": fmt.Sprintf(projectProfile, yamldoc.List(slices.Compact(tools))),
	})...)
}

// sharedFolderID is the convention that stands for tools that read .agents/skills and that we cannot name.
const sharedFolderID = "universal"

// obstacles returns the changes that take over what stands where a folder must be made: Cline's single file, and links to skillshare's source.
func (im *importing) obstacles(all []*newcomer) (changes []disk.Change, err error) {
	for _, link := range im.sourceLinks {
		if info, _ := tree.Lstat(link); info.Mode&fs.ModeSymlink == 0 || im.outcome.Failed() {
			return nil, fault.At(link, 0, "is skillshare's source folder, which stays as it is, so no tool was changed").
				Next("solve any problem above, give the tool a folder of its own, and run `%s` again", im.Command("import"))
		}
		changes = append(changes, disk.TakeOver(link))
	}
	for _, n := range all {
		for _, f := range n.finds {
			if filepath.Base(f.Path) == im.w.tools.Lookup("cline").RulesDir.Project && f.Kind == intake.Rule {
				changes, f.stays = append(changes, disk.TakeOver(f.Path)), true
			}
		}
	}
	return changes, nil
}

// spareRefused leaves an original where it is if the skill's own keys would keep it from a tool that has it.
func (im *importing) spareRefused(p *planner, e *library.Entry, n *newcomer) {
	candidate, selector := p.candidate(e), profiles.NewSelector(p.active, nil)
	for _, f := range n.finds {
		for _, id := range f.readers {
			if problem := refusal(e, id, selector.Decide(&candidate, id, true)); problem != nil && !f.stays {
				f.stays, f.readers = true, nil
				im.result.Skipped = append(im.result.Skipped, tree.Skipped{Path: f.Path, Reason: "stays where it is, because " + problem.Cause})
			}
		}
	}
}

// wishes keeps each tool seeing what it had, and no second skill in the place of one. Those for whole skills come first.
func (im *importing) wishes(p *planner, all []*newcomer) [2][]profiles.Override {
	var whole, single []profiles.Override
	decided := map[[2]string]bool{}
	wish := func(skill string, tools []string, on bool) {
		for _, id := range tools {
			if key := [2]string{skill, id}; !decided[key] && (on || !p.has(skill, id)) {
				decided[key], single = true, append(single, profiles.Override{Skill: skill, Tool: id, On: on})
			}
		}
	}
	for _, n := range all {
		for _, f := range n.finds {
			if f.Part {
				wish(n.id, append(p.namedReaders(f.Path), f.readers...), false)
				im.outcome.note(n.id, "%s stays as it is, so the tools that read it do not get this a second time", f.Path)
			}
		}
		readers := n.readers()
		if readers == nil && slices.ContainsFunc(n.finds, func(f *find) bool { return f.owner == sharedFolderID }) {
			readers = []string{sharedFolderID}
		}
		wish(n.id, readers, true)
	}
	for _, n := range all {
		if n.id != n.name() && im.isNew(n) {
			whole = append(whole, profiles.Override{Skill: n.id})
			wish(n.name(), n.readers(), false)
		}
		for _, f := range n.finds {
			wish(n.id, f.filtered, false)
		}
	}
	return [2][]profiles.Override{whole, single}
}

// namedReaders returns the active profiles' tools that read a file. In a new project they were not known when it was searched.
func (p *planner) namedReaders(file string) []string {
	return slices.DeleteFunc(slices.Clone(profiles.NewSelector(p.active, nil).NamedTools()), func(id string) bool {
		return !slices.ContainsFunc(p.places.Locations(p.tools.Lookup(id)), func(l tool.Location) bool { return l.Path == file })
	})
}

// noteCutLinks names the folders of the user's that a tool read through a link, and reads no longer.
func (im *importing) noteCutLinks(all []*newcomer) {
	for _, n := range all {
		for _, f := range n.finds {
			if target := tree.Real(f.Path); !f.stays && !slices.ContainsFunc(n.finds, func(other *find) bool { return other.Path == target }) {
				im.outcome.note(n.id, "was a link to %s, which stays as it is; edit the library's copy from now on", target)
			}
		}
	}
}

// planOver plans as if the originals were not there.
func (im *importing) planOver(p *planner, all []*newcomer) (*plan.Plan, []disk.Change) {
	originals := map[string]bool{}
	for _, n := range all {
		for _, f := range n.finds {
			if !f.stays {
				originals[im.placeKey(f.Path)] = true
			}
		}
	}
	p.force = true
	built := p.build()
	for _, row := range built.Rows {
		// The copies that these notes name are about to go.
		row.Notes = slices.DeleteFunc(row.Notes, func(n plan.Note) bool {
			return n.Unmanaged && originals[im.placeKey(filepath.Join(p.places.Real(n.Paths[len(n.Paths)-1]), row.Name))]
		})
	}
	for dir, entries := range built.Unmanaged {
		built.Unmanaged[dir] = slices.DeleteFunc(entries, func(e *library.Entry) bool { return originals[im.placeKey(e.Path)] })
	}
	changes := built.Changes()
	for i := range changes {
		c := &changes[i]
		isOriginal := c.Before == nil && c.Part == "" && originals[im.placeKey(c.Path)]
		switch {
		case isOriginal && c.Action == disk.Update:
			// Whatever else the folder holds belongs to the original, and goes with it.
			*c = c.Forced()
		case c.Force && !isOriginal:
			c.Action, c.Force = disk.Conflict, false
		}
	}
	return built, changes
}

// leftovers returns the changes that take over the originals that nothing has replaced, of the skills that are now installed.
func (im *importing) leftovers(built *plan.Plan, all []*newcomer) (changes []disk.Change) {
	handled := map[string]bool{}
	for _, row := range built.Rows {
		for _, c := range row.Changes {
			handled[im.placeKey(c.Path)] = true
		}
	}
	for _, n := range all {
		row := built.Row(n.id)
		if row == nil || len(row.Problems) > 0 || slices.ContainsFunc(row.Changes, func(c disk.Change) bool { return c.Err != nil || c.Action == disk.Conflict }) {
			continue
		}
		for _, f := range n.finds {
			if key := im.placeKey(f.Path); !f.stays && !handled[key] {
				handled[key], changes = true, append(changes, disk.TakeOver(f.Path))
			}
		}
	}
	return changes
}
