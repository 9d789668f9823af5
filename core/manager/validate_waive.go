package manager

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// waivers returns the changes that record some ids, each in the library that has its finding. An id need
// not match anything yet: add, import and sync give ids for skills that they held back from the scope's library.
func (s *session) waivers(req FixRequest, targets []*checkTarget, report check.Report) (changes []disk.Change, err error) {
	fallback, err := s.LibraryRoot()
	if err != nil {
		return nil, err
	}
	byFile, reasons := map[string][]string{}, map[string]string{}
	for _, id := range req.Waive {
		file, err := check.WaiverFile(id)
		if err != nil {
			return nil, err
		}
		i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Waiver == id })
		root, waived := fallback, false
		for _, t := range targets {
			if t.layers != nil && (i < 0 && len(req.Paths) > 0 || i >= 0 && t.covers(report.Findings[i].File)) {
				root = t.root
			}
			existing, _ := check.LoadWaivers(root, t.root)
			waived = waived || i < 0 && existing[id]
		}
		switch {
		case waived:
			continue
		case i < 0:
			s.outcome.note("", "%s matches no finding here now; it holds once a skill with that content arrives", id)
			reasons[id] = cmp.Or(req.Reason, "accepted before the skill arrived")
		default:
			// A reviewer must be able to tell what the id stands for.
			reasons[id] = report.Findings[i].Rule + " in " + filepath.Base(report.Findings[i].File) + ": " + cmp.Or(req.Reason, "accepted")
		}
		path := filepath.Join(root, file)
		if !tree.Within(root, tree.Real(path)) {
			return nil, fault.At(path, 0, "links outside the library").Next("remove the link")
		}
		byFile[path] = append(byFile[path], id)
	}
	for _, path := range slices.Sorted(maps.Keys(byFile)) {
		change, err := rewriteFile(path, func(src string) (_ string, err error) {
			for _, id := range byFile[path] {
				if src, err = check.AddWaiver(src, id, reasons[id]); err != nil {
					break
				}
			}
			return src, err
		})
		if err != nil {
			return nil, err
		}
		changes = append(changes, change...)
	}
	return changes, nil
}
