package manager

import (
	"cmp"
	"context"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// AddRequest names skills to copy into a library.
type AddRequest struct {
	Mode
	Source string
	Skills []string
	All    bool
	As     string
	// Team names a team library to copy into.
	Team    string
	Network git.Network
	// Pick lets the user choose among several skills. Without it, several are an error.
	Pick func([]source.Offer) ([]source.Offer, error)
}

// Added is the result of Add.
type Added struct {
	Skills []AddedSkill `json:"skills"`
	*Outcome
}

// AddedSkill is a skill that the library has now, and where it came from.
type AddedSkill struct {
	Name        string     `json:"name"`
	Description string     `json:"description"`
	Source      source.Pin `json:"source,omitzero"`
}

// ListSource returns the skills that a source holds.
func (m *Manager) ListSource(ctx context.Context, spelling string, network git.Network) ([]source.Offer, error) {
	switch e, err := m.inLibrary(spelling); {
	case err != nil:
		return nil, err
	case e != nil:
		return []source.Offer{{Name: e.ID, Description: e.Description, Path: e.Location()}}, nil
	}
	catalog, _, err := m.browse(ctx, spelling, network)
	if err != nil {
		return nil, err
	}
	defer catalog.Close()
	return catalog.Listed(), nil
}

func (m *Manager) browse(ctx context.Context, spelling string, network git.Network) (*source.Catalog, source.Spec, error) {
	spec, err := m.parseSource(spelling)
	if err != nil {
		return nil, spec, err
	}
	catalog, err := m.store(network).Browse(ctx, spec)
	return catalog, spec, source.Explained(err)
}

// Add copies skills from a source into the library, pins them and applies them.
func (m *Manager) Add(ctx context.Context, req AddRequest) (Added, error) {
	result := Added{Skills: []AddedSkill{}}
	if req.As != "" && !skill.ValidID(req.As) {
		return result, fault.Usage("%q is not an identifier", req.As).Next("try --as %s", skill.Portable(req.As))
	}
	// Fetching and choosing may take long, so they come before the lock.
	copies, catalog, err := m.fetchCopies(ctx, req)
	if catalog != nil {
		defer catalog.Close()
	}
	if err != nil {
		return result, source.Explained(err)
	}
	result.Outcome, err = m.write("add "+git.Redact(req.Source), req.Mode, func(s *session) error {
		v, err := s.vendoring(req.Team, req.Network)
		if err != nil {
			return err
		}
		ids, err := v.admit(v.arrivals(ctx, copies, catalog))
		for _, c := range copies {
			if c.Err == nil && slices.Contains(ids, c.ID) {
				result.Skills = append(result.Skills, AddedSkill{Name: c.ID, Description: c.Skill.Description, Source: c.Pin})
			}
		}
		if err != nil || len(ids) == 0 {
			return err
		}
		// Naming the skills selects them whatever the profile says, but is an error where no tool could get them.
		if signs, _ := v.w.detect(); len(signs) == 0 && !m.Project {
			ids = nil
		}
		return s.apply(ApplyRequest{Skills: ids})
	})
	return result, err
}

func (m *Manager) fetchCopies(ctx context.Context, req AddRequest) ([]source.Copy, *source.Catalog, error) {
	switch e, err := m.inLibrary(req.Source); {
	case err != nil:
		return nil, nil, err
	case e != nil:
		return []source.Copy{m.copyOfEntry(ctx, e, cmp.Or(req.As, e.ID))}, nil, nil
	}
	catalog, spec, err := m.browse(ctx, req.Source, req.Network)
	if err != nil {
		return nil, nil, err
	}
	if spec.Skill != "" {
		req.Skills = append(slices.Clone(req.Skills), spec.Skill)
	}
	offers, err := chooseOffers(ctx, catalog, req)
	if err == nil && req.As != "" && len(offers) > 1 {
		err = fault.Usage("--as names one skill, and %d are chosen", len(offers))
	}
	if err != nil {
		return nil, catalog, err
	}
	copies, err := source.Take(ctx, offers, req.As)
	return copies, catalog, err
}

func chooseOffers(ctx context.Context, catalog *source.Catalog, req AddRequest) (offers []source.Offer, err error) {
	switch offers = catalog.Listed(); {
	case len(req.Skills) > 0:
		offers, err = catalog.Choose(ctx, req.Skills)
	case req.All:
	case len(offers) == 1 && offers[0].Elsewhere == "":
	case req.Pick != nil:
		offers, err = req.Pick(offers)
	default:
		var names []string
		for _, offer := range offers {
			names = append(names, offer.Name)
		}
		err = fault.Usage("the source holds %s: %s", text.Count(len(offers), "skill"), text.List(names, 10)).Next("choose with --skill NAME or --all; --list describes them")
	}
	if err == nil {
		offers, err = catalog.Expand(ctx, offers)
	}
	if err == nil && len(offers) == 0 {
		err = fault.New("no skill was chosen").Next("--list shows what the source has")
	}
	return offers, err
}

// arrivals works out what each copy changes, and reports those that have no room.
func (v *vendoring) arrivals(ctx context.Context, copies []source.Copy, catalog *source.Catalog) (arrivals []arrival) {
	seen := map[string]source.Pin{}
	for i := range copies {
		c := &copies[i]
		first, repeated := seen[c.ID]
		if repeated && c.Err == nil {
			c.Err = fault.At(c.Pin.Path, 0, "has the same name as %s", first.Path).Next("add it with --skill %s --as NAME", c.Pin.Path)
			if first.Digest == c.Pin.Digest {
				continue // several plugins ship the same skill
			}
		}
		var a arrival
		if seen[c.ID] = cmp.Or(first, c.Pin); c.Err == nil {
			a, c.Err = v.arrival(ctx, *c, catalog)
		}
		if c.Err != nil {
			v.outcome.fail(c.ID, c.Err)
		} else {
			arrivals = append(arrivals, a)
		}
	}
	return arrivals
}

func (v *vendoring) arrival(ctx context.Context, c source.Copy, catalog *source.Catalog) (arrival, error) {
	old, err := filesOf(v.library, c.ID)
	if err != nil {
		return arrival{}, err
	}
	pin, place := v.lock.Skills[c.ID], v.library.SkillPath(c.ID)
	a := arrival{Copy: c, old: old, files: c.Skill.Files}
	if old == nil && !tree.Exists(place) {
		if lower := v.w.Lookup(c.ID); lower != nil && lower.Library.Layer != library.Bundled {
			v.outcome.note(c.ID, "the %s library has a skill of this name too; the higher library wins", lower.Library.Name)
		}
		return a, nil
	}
	if old != nil && catalog != nil && source.SameRepository(pin.URL, c.Pin.URL) && (pin.Path == c.Pin.Path || pin.Name == c.Pin.Name && !catalog.Has(pin.Path)) {
		u := catalog.Compare(ctx, source.Pinned{ID: c.ID, Pin: pin, Files: old}, c)
		if len(u.Conflicts) > 0 {
			return a, fault.At(place, 0, "your changes conflict with that version").Next("set its ref in %s, then run `%s`", source.LockFile, v.Command("update "+c.ID))
		}
		if a.files = u.Merged; !u.Newer {
			a.files = nil
		}
		if a.Pin.Ref == pin.Ref && a.Pin.Path == pin.Path && a.Pin.Digest == pin.Digest {
			a.Pin = pin
		}
		return a, u.Upstream.Err
	}
	had, _ := source.Digest(old) // what cannot be read is not the same
	if gets, _ := source.Digest(a.files); old != nil && had == gets && (pin.URL == "" || pin == c.Pin) {
		a.files = nil
		return a, nil
	}
	origin := ""
	if pin.URL != "" {
		origin = ", from " + pin.URL
	}
	return a, fault.At(place, 0, "the library already has %s%s", c.ID, origin).Next("give the new one another name: --as %s-2", c.ID)
}
