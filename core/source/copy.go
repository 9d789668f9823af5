package source

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Copy is a skill as it goes into a library.
type Copy struct {
	ID    string
	Skill *skill.Skill
	Pin   Pin
	// Err is why this skill alone cannot be had.
	Err error
}

// copies reads the skills at some paths in one batch, under the given identifiers.
func (s *Snapshot) copies(ctx context.Context, paths, ids []string) ([]Copy, error) {
	folders, err := s.content.Read(ctx, paths, nil)
	if err != nil {
		return nil, err
	}
	copies := make([]Copy, len(paths))
	for i, folder := range folders {
		c := &copies[i]
		c.ID, c.Pin, c.Err = ids[i], Pin{URL: s.URL, Ref: s.Ref, Path: paths[i], Commit: s.Commit}, folder.Err
		if c.Err == nil {
			c.Err = c.read(folder)
		}
	}
	return copies, nil
}

func (c *Copy) read(folder revision.Folder) (err error) {
	origin := cmp.Or(c.Pin.Path, RepositoryName(c.Pin.URL))
	original, err := skill.Read(c.ID, origin, folder.Files)
	if err != nil {
		return err
	}
	location, _ := skill.At(origin)
	if own := skill.Portable(cmp.Or(original.OwnName(), location.Name)); own != c.ID {
		c.Pin.Name = own
	}
	if c.Skill, err = skill.Read(c.ID, c.ID, original.Renamed(c.ID)); err != nil {
		return err
	}
	c.Skill.Skipped = folder.Skipped
	c.Pin.Digest, err = Digest(c.Skill.Files)
	return err
}

// LFSPointers names the files that only stand for content in Git LFS, which is never fetched.
func LFSPointers(files tree.Tree) (names []string) {
	for _, f := range files {
		if bytes.HasPrefix(f.Data, []byte("version https://git-lfs.github.com/spec/")) {
			names = append(names, f.Path)
		}
	}
	return names
}

// CopyOf returns a skill of another library under an identifier. It has no pin.
func CopyOf(original *skill.Skill, id string) Copy {
	c := Copy{ID: id}
	c.Skill, c.Err = skill.Read(id, id, original.Renamed(id))
	return c
}

// Take reads offered skills in full, one batch for each source. as renames a lone one.
func Take(ctx context.Context, offers []Offer, as string) ([]Copy, error) {
	var copies []Copy
	var paths, ids []string
	for i, offer := range offers {
		if as == "" && (slices.Contains(strings.FieldsFunc(offer.ownName, isSlash), "..") || isSlash(rune(offer.ownName[0]))) {
			refusal := fault.At(offer.Path, 0, "its name %q is a path", offer.ownName).Next("if you trust it, name it yourself with --as NAME")
			copies = append(copies, Copy{ID: offer.Name, Err: refusal})
		} else {
			paths, ids = append(paths, offer.Path), append(ids, cmp.Or(as, offer.Name))
		}
		if i+1 == len(offers) || offers[i+1].snapshot != offer.snapshot {
			batch, err := offer.snapshot.copies(ctx, paths, ids)
			if err != nil {
				return nil, err
			}
			copies, paths, ids = append(copies, batch...), nil, nil
		}
	}
	return copies, nil
}

func isSlash(r rune) bool { return r == '/' || r == '\\' }
