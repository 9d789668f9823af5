package source

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
)

// Catalog is what one spelling offers. Close it after the skills taken from it are written.
type Catalog struct {
	store   Store
	offers  []Offer
	sources map[string]*Source // by URL without credentials, as their caches and locks are
}

// Browse fetches a source and lists its skills.
func (s Store) Browse(ctx context.Context, spec Spec) (*Catalog, error) {
	c := &Catalog{store: s, sources: map[string]*Source{}}
	var err error
	if c.offers, err = c.read(ctx, spec); err == nil && len(c.offers) == 0 {
		err = fault.At(git.Redact(strings.TrimSuffix(spec.URL+"/"+spec.Path+spec.Page, "/")), 0, "holds no skill").
			Next("a skill is a folder with a %s or a %s", skill.MainFile, skill.ManifestFile)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Catalog) read(ctx context.Context, spec Spec) ([]Offer, error) {
	url := git.Redact(spec.URL)
	if c.sources[url] == nil {
		c.sources[url] = c.store.open(spec.URL)
	}
	snapshot, below, err := c.sources[url].read(ctx, spec)
	if err != nil {
		return nil, err
	}
	return snapshot.offers(ctx, below)
}

// Close frees the sources.
func (c *Catalog) Close() {
	for _, source := range c.sources {
		source.close()
	}
}

// Listed returns the offers that a user chooses from.
func (c *Catalog) Listed() []Offer { return listed(c.offers) }

// listed leaves out examples inside skills, and the copies that a repository keeps for its own tools.
func listed(offers []Offer) []Offer {
	best := map[string]int{}
	for _, offer := range offers {
		best[offer.Name] = max(best[offer.Name], offer.rank())
	}
	return slices.DeleteFunc(slices.Clone(offers), func(o Offer) bool { return o.inner || o.rank() < best[o.Name] })
}

func (o Offer) rank() int {
	switch {
	case o.inner:
		return 0
	case strings.Contains("/"+o.Path, "/."):
		return 1
	case o.Plugin == "" && !within("skills", o.Path):
		return 2
	}
	return 3
}

// Choose returns the skills that some words name: a skill's name, its folder, its path, or a plugin.
func (c *Catalog) Choose(ctx context.Context, words []string) ([]Offer, error) {
	var chosen []Offer
	for _, word := range words {
		found, err := c.named(ctx, word)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, found...)
	}
	return c.Expand(ctx, chosen)
}

func (c *Catalog) named(ctx context.Context, word string) ([]Offer, error) {
	found := match(c.offers, word)
	if len(found) == 0 {
		// It may be in a plugin that lies elsewhere.
		all, err := c.Expand(ctx, c.Listed())
		if err != nil {
			return nil, err
		}
		found = match(all, word)
	}
	var names, paths []string
	for _, offer := range c.Listed() {
		names = append(names, offer.Name)
	}
	for _, offer := range found {
		paths = append(paths, offer.Path)
	}
	switch {
	case len(found) == 0:
		return nil, fault.New("the source has no skill %q%s", word, text.DidYouMean(word, names)).Next("--list shows what it has")
	case len(found) > 1 && found[0].Name == found[len(found)-1].Name:
		return nil, fault.New("the source has several skills named %q: %s", word, text.List(paths, 5)).Next("choose one with --skill %s", paths[0])
	}
	return found, nil
}

func match(offers []Offer, word string) []Offer {
	name := skill.Portable(word)
	for _, among := range [][]Offer{listed(offers), offers} {
		for _, matches := range []func(Offer) bool{
			func(o Offer) bool { return strings.Contains(word, "/") && o.Path == folderOf(word) },
			func(o Offer) bool { return o.Name == name },
			func(o Offer) bool { return strings.EqualFold(path.Base(o.Path), word) },
			func(o Offer) bool { return strings.EqualFold(o.Plugin, word) },
		} {
			if found := slices.DeleteFunc(slices.Clone(among), func(o Offer) bool { return !matches(o) }); len(found) > 0 {
				return found
			}
		}
	}
	return nil
}

// Expand replaces each plugin that lies elsewhere with its skills, and drops repeats.
func (c *Catalog) Expand(ctx context.Context, offers []Offer) ([]Offer, error) {
	var here, elsewhere []Offer
	for _, offer := range offers {
		if offer.Elsewhere == "" {
			here = append(here, offer)
			continue
		}
		inside, err := c.read(ctx, offer.plugin)
		if err != nil {
			return nil, err
		}
		for _, found := range listed(inside) {
			if found.Plugin = offer.Plugin; found.Elsewhere == "" {
				elsewhere = append(elsewhere, found)
			}
		}
	}
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(append(here, elsewhere...), func(o Offer) bool {
		key := [2]string{o.snapshot.URL, o.Path}
		repeated := seen[key]
		seen[key] = true
		return repeated
	}), nil
}

// Has reports whether the source holds a skill at a path.
func (c *Catalog) Has(path string) bool {
	for _, source := range c.sources {
		for _, f := range source.snapshots {
			if f.Snapshot != nil && slices.Contains(f.content.AllSkills(path), path) {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.offers, func(o Offer) bool { return o.Path == path })
}
