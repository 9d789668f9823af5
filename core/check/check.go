// Package check validates and audits skills. It reads and never writes.
package check

import (
	"slices"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Source is a skill to check, which need not be readable.
type Source struct {
	ID string
	// Path is the skill's folder or single file, as findings name it.
	Path string
	Scan func() (tree.Listing, error)
	// Load, if set, gives the skill without reading it again. Where it fails, Scan finds out why.
	Load func() (*skill.Skill, error)
	// Tagged is the skill at the last tag, and Previous before its latest change.
	// Either is nil where there is nothing to compare.
	Tagged, Previous *Past
}

// OnDisk returns the skill at a location. Its links may not leave boundary.
func OnDisk(l skill.Location, boundary string) Source {
	return Source{ID: l.Name, Path: l.Path, Scan: func() (tree.Listing, error) { return l.Scan(boundary) }}
}

// FromFiles returns a skill whose files are already listed, or are in memory.
func FromFiles(id, path string, files tree.Tree) Source {
	return Source{ID: id, Path: path, Scan: func() (tree.Listing, error) { return tree.Listing{Files: files}, nil }}
}

// read also returns the files of a skill whose definition is broken.
func (s Source) read() (*skill.Skill, tree.Listing, error) {
	if s.Load != nil {
		if loaded, err := s.Load(); err == nil {
			return loaded, tree.Listing{Files: loaded.Files, Skipped: loaded.Skipped}, nil
		}
	}
	listing, err := s.Scan()
	if err != nil {
		return nil, listing, err
	}
	loaded, err := skill.Read(s.ID, s.Path, listing.Files)
	if err == nil {
		listing.Files = loaded.Files // with the definition already read
	}
	return loaded, listing, err
}

// Checker holds what the rules need to know beyond the skills themselves.
type Checker struct {
	// Strict adds the rules of the Agent Skills specification.
	Strict bool
	// Known names the other skills that a dependency may refer to.
	Known []string
	// Tools is every known tool. Without any, tool names are not checked.
	Tools   tool.Catalog
	Waivers Waivers
}

// Skills runs every rule on skills that belong together, such as those of one library.
func (c Checker) Skills(sources ...Source) Report {
	known := make(map[string]bool, len(c.Known)+len(sources))
	for _, id := range c.Known {
		known[id] = true
	}
	for _, source := range sources {
		known[source.ID] = true
	}
	subjects := make([]*subject, len(sources))
	parallel.Each(len(sources), func(i int) {
		s := open(sources[i])
		s.checkFiles()
		s.audit()
		if s.skill != nil {
			s.checkDefinition(known)
			s.checkInterface()
			s.checkCompatibility()
			s.checkTools(c.Tools)
			s.checkQuality()
			s.checkLinks(known)
			s.checkHistory()
			if c.Strict {
				s.checkSpecification()
			}
		}
		subjects[i] = s.released()
	})
	checkTwins(subjects)
	return c.Waivers.report(subjects)
}

// Audit runs the audit rules alone, for somebody else's skills on their way in.
// A skill that cannot be read in full is an error too, since it was not screened.
func Audit(waivers Waivers, sources ...Source) Report {
	subjects := make([]*subject, len(sources))
	parallel.Each(len(sources), func(i int) {
		s := open(sources[i])
		s.audit()
		subjects[i] = s.released()
	})
	return waivers.report(subjects)
}

func (w Waivers) report(subjects []*subject) Report {
	all := Report{Skills: len(subjects)}
	for _, s := range subjects {
		kept := slices.DeleteFunc(s.findings, func(f Finding) bool { return w[f.Waiver] })
		all.Waived += len(s.findings) - len(kept)
		all.Findings = append(all.Findings, kept...)
	}
	var sorted Report
	sorted.Add(all)
	return sorted
}
