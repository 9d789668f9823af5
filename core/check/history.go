package check

import (
	"cmp"
	"fmt"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Past is a skill as it was in some revision.
type Past struct {
	// Name is the tag or commit, for people.
	Name  string
	Files tree.Tree
}

func (s *subject) versionPlace() place {
	if metadata := s.skill.Field("metadata"); metadata != nil && s.skill.Field("version") == nil {
		if version := yamldoc.Get(metadata.Value, "version"); version != nil {
			return place{metadata.File, version.Line}
		}
	}
	return s.at(s.skill.Field("version"))
}

// earlier reads a past state. One that was broken is nothing to compare with.
func (s *subject) earlier(p *Past) *skill.Skill {
	if p == nil {
		return nil
	}
	old, _ := skill.Read(s.ID, s.Path, p.Files)
	return old
}

func (s *subject) checkHistory() {
	previous, tagged := s.earlier(s.Previous), s.earlier(s.Tagged)
	if previous != nil {
		s.checkLoss(previous)
	}
	if !s.lowered(tagged, s.Tagged) && !s.lowered(previous, s.Previous) && tagged != nil {
		s.checkRaised(tagged)
	}
}

func (s *subject) lowered(old *skill.Skill, at *Past) bool {
	now := skill.Semantic(s.skill.Version)
	if old == nil || now == "" || semver.Compare(now, skill.Semantic(old.Version)) >= 0 {
		return false
	}
	s.addWaivable(versionLowered, s.versionPlace(), old.Version+" "+s.skill.Version, "the version went down from %s in %s to %s", old.Version, at.Name, s.skill.Version)
	return true
}

func (s *subject) checkRaised(tagged *skill.Skill) {
	was := skill.Semantic(tagged.Version)
	if was == "" || semver.Compare(skill.Semantic(s.skill.Version), was) > 0 {
		return
	}
	now, err := contentOf(s.skill.Files)
	if err != nil {
		return // The audit reports a file that cannot be read.
	}
	if then, _ := contentOf(tagged.Files); now != then {
		s.addWaivable(versionNotRaised, s.versionPlace(), now, "the skill changed since %s, where it was %s, and its version is now %s",
			s.Tagged.Name, tagged.Version, cmp.Or(s.skill.Version, "missing"))
	}
}

// contentOf spells a tree so that every checkout of it reads the same, whatever its line endings and modes.
func contentOf(files tree.Tree) (string, error) {
	var b strings.Builder
	for _, f := range files {
		loaded, err := f.Load(tree.AnyEOL)
		if err != nil {
			return "", err
		}
		fmt.Fprintf(&b, "%s %s\n", loaded.Digest, f.Path)
	}
	return b.String(), nil
}

// minLosableBytes exempts stubs, of which any edit may be half.
const minLosableBytes = 200

func (s *subject) checkLoss(old *skill.Skill) {
	if isTemplate(old.Description) {
		return
	}
	oldBody, newBody := int64(len(text.LF(old.Body))), int64(len(text.LF(s.skill.Body)))
	oldPages, oldOther := resourceSizes(old)
	newPages, newOther := resourceSizes(s.skill)
	moved := max(0, newPages+newOther-oldPages-oldOther)
	had, kept := oldBody, newBody+moved
	if kept*2 >= had {
		had, kept = oldBody+oldPages, newBody+newPages+max(0, newOther-oldOther)
	}
	if had >= minLosableBytes && kept*2 < had {
		s.addWaivable(textLost, place{s.skill.BodyFile, s.skill.BodyLine}, s.skill.Body, "the skill lost %d%% of the text that it had in %s", 100-kept*100/had, s.Previous.Name)
	}
}

func resourceSizes(s *skill.Skill) (pages, other int64) {
	for _, f := range s.Resources() {
		if isProse(f.Path) {
			pages += f.Size
		} else {
			other += f.Size
		}
	}
	return pages, other
}
