package manager

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/intake"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
)

// newcomer is one distinct skill among the finds.
type newcomer struct {
	finds []*find
	// id is its identifier in the library, and fresh is true unless it is there already.
	id            string
	fresh, failed bool
	files         tree.Tree
	pin           *source.Pin
}

func (n *newcomer) name() string { return n.finds[0].Name }

func (n *newcomer) readers() (tools []string) {
	for _, f := range n.finds {
		tools = append(tools, f.readers...)
	}
	slices.Sort(tools)
	return slices.Compact(tools)
}

// isNew reports a skill that this import adds to the library, or that an unfinished one did.
func (im *importing) isNew(n *newcomer) bool { return n.fresh || im.unfinished.Added[n.id] }

// gather makes one skill of identical copies, and gives each skill an identifier of its own.
func (im *importing) gather() []*newcomer {
	all := im.distinct()
	// Of several skills with one name, the one that most tools have keeps it.
	slices.SortStableFunc(all, func(a, b *newcomer) int {
		if order := strings.Compare(a.name(), b.name()); order != 0 {
			return order
		}
		return len(b.readers()) - len(a.readers())
	})
	parallel.Each(len(all), func(i int) { all[i].id = im.recognise(all[i]) })
	all = slices.DeleteFunc(all, im.isSuperseded)
	im.assignNames(all)
	for _, n := range all {
		if err := im.prepareFiles(n); err != nil {
			n.failed = true
			im.outcome.fail(n.id, err)
		}
	}
	return all
}

func (im *importing) distinct() (all []*newcomer) {
	type key struct {
		name     string
		identity tree.Digest
	}
	byKey := map[key]*newcomer{}
	for _, f := range im.finds {
		switch k := (key{f.Name, f.Identity}); {
		case f.Err != nil:
			im.outcome.fail("", fault.In(f.Path, f.Err))
		case f.Skipped != "":
			im.result.Skipped = append(im.result.Skipped, tree.Skipped{Path: f.Path, Reason: f.Skipped})
		case byKey[k] == nil:
			byKey[k] = &newcomer{finds: []*find{f}}
			all = append(all, byKey[k])
		default:
			byKey[k].finds = append(byKey[k].finds, f)
		}
	}
	return all
}

// nameStem is the start that a name shares with those that are made from it.
func nameStem(name string) string { return strings.TrimRight(name[:min(len(name), 44)], "-") }

// recognise returns the identifier under which a library has the skill, as its source or as installed, or "".
func (im *importing) recognise(n *newcomer) string {
	stem := nameStem(n.name())
	first, _ := slices.BinarySearchFunc(im.w.Skills, stem+"-", func(e *library.Entry, id string) int { return strings.Compare(e.ID, id) })
	if e := im.w.Lookup(n.name()); e != nil && n.isCopyOf(e) {
		return e.ID
	}
	for _, e := range im.w.Skills[first:] {
		if !strings.HasPrefix(e.ID, stem+"-") {
			break
		}
		if n.isCopyOf(e) {
			return e.ID
		}
	}
	return ""
}

func (n *newcomer) isCopyOf(e *library.Entry) bool {
	if e.Library.Layer == library.Bundled || e.ListedDescription() != n.finds[0].Summary.ListedDescription() {
		return false
	}
	s, err := e.Load()
	return err == nil && n.finds[0].IsCopyOf(s)
}

// isSuperseded reports a skill that was imported before and has been edited since, of which only the source that stayed is left.
func (im *importing) isSuperseded(n *newcomer) bool {
	e := im.library.Find(n.name())
	if n.id != "" || e == nil || im.unfinished.Added[e.ID] || slices.ContainsFunc(n.finds, func(f *find) bool { return !f.mirrored || len(f.readers) > 0 }) {
		return false
	}
	reason := "no tool loads it, and the library has another " + e.ID + "; import this path to have both"
	im.result.Skipped = append(im.result.Skipped, tree.Skipped{Path: n.finds[0].Path, Reason: reason})
	return true
}

func (im *importing) assignNames(all []*newcomer) {
	taken := map[string]bool{}
	claim := func(n *newcomer, id string) {
		e := im.w.Lookup(id)
		_, pinned := im.lock.Skills[id]
		if !taken[id] && !pinned && (e == nil || e.Library.Layer == library.Bundled) && !tree.Exists(im.library.SkillPath(id)) {
			n.id, n.fresh, taken[id] = id, true, true
		}
	}
	// Own names are given out first, so that no made-up one takes any.
	for _, n := range all {
		if n.id == "" {
			claim(n, n.name())
		}
	}
	numbers := map[string]int{}
	for _, n := range all {
		stem := nameStem(n.name())
		if owner := n.finds[0].owner; n.id == "" && owner != "" {
			claim(n, skill.Portable(stem+"-"+owner))
		}
		for n.id == "" {
			numbers[stem] = max(numbers[stem], 1) + 1
			claim(n, fmt.Sprintf("%s-%d", stem, numbers[stem]))
		}
	}
}

// prepareFiles settles what a new skill's folder gets: the bytes that were found, unless it must state another name.
func (im *importing) prepareFiles(n *newcomer) error {
	if !im.isNew(n) {
		return nil
	}
	first := n.finds[0]
	n.files = slices.Clone(first.Files)
	var upstream *intake.Upstream
	for _, f := range n.finds {
		upstream = cmp.Or(upstream, f.upstream)
		// A copy may have lost its execute bits on the way.
		for i := range n.files {
			if other, ok := f.Files.Find(n.files[i].Path); ok && other.Executable() {
				n.files[i].Mode = other.Mode
			}
		}
	}
	if upstream != nil && upstream.Unusable != "" {
		im.outcome.note(n.id, "`update` cannot follow its source: %s", upstream.Unusable)
		upstream = nil
	}
	if n.id == first.Name && upstream == nil {
		return nil
	}
	s, err := skill.Read(n.id, first.Path, n.files)
	if err != nil {
		return err
	}
	if n.files = s.Renamed(n.id); upstream != nil {
		pin := upstream.PinFor(s.Files, n.files)
		if n.pin = &pin; n.id != first.Name {
			pin.Name = first.Name
		}
	}
	return nil
}
