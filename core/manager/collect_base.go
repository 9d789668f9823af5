package manager

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/collect"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// baseHistory is how many of a skill's commits are tried as the version that was installed.
const baseHistory = 50

// missingBases returns the digests that edited files had when they were written, apart from those whose text is known.
func missingBases(edits []collect.Edit, bases map[tree.Digest][]byte) (digests []tree.Digest) {
	for _, edit := range edits {
		for _, f := range edit.Files {
			written, wasWritten := edit.Item.Files.Find(f.Path)
			if _, known := bases[written.Digest]; wasWritten && !known {
				digests = append(digests, written.Digest)
			}
		}
	}
	return digests
}

// keptBases returns the text that this machine remembers writing.
func (c *collecting) keptBases(edits map[string][]collect.Edit) map[tree.Digest][]byte {
	var digests []tree.Digest
	for _, ofSkill := range edits {
		digests = append(digests, missingBases(ofSkill, nil)...)
	}
	return c.written().Find(c.Scope.Hashing(), digests)
}

// recoverBases looks for the rest, such as what a teammate applied to a project, by rendering the
// skill as it is and as it was in git. Text counts only if it has the recorded digest.
func (c *collecting) recoverBases(ctx context.Context, row *plan.Row, edits []collect.Edit, bases map[tree.Digest][]byte) {
	if row.Entry == nil || row.Entry.Err != nil || len(missingBases(edits, bases)) == 0 {
		return
	}
	try := func(s *skill.Skill) (done bool) {
		missing := missingBases(edits, bases)
		for _, f := range renderings(s, row) {
			if loaded, err := f.Load(c.Scope.Hashing()); err == nil && slices.Contains(missing, loaded.Digest) {
				if data, err := loaded.Bytes(); err == nil {
					bases[loaded.Digest] = data
				}
			}
		}
		return len(missingBases(edits, bases)) == 0
	}
	if s, err := row.Entry.Load(); err == nil && !try(s) {
		eachPastVersion(ctx, row.Entry, try)
	}
}

// renderings returns every file that a version of a skill could have put in the row's places.
func renderings(s *skill.Skill, row *plan.Row) tree.Tree {
	files, _ := s.Standard()
	if row.Layout == nil {
		return files
	}
	for _, d := range row.Layout.Destinations {
		for _, slot := range d.Renderer.Install(&s.Summary, d, false) {
			if out, err := d.Renderer.Export(s, slot); err == nil {
				files = slices.Concat(files, out.Files)
			}
		}
	}
	return files
}

// eachPastVersion visits a skill's committed versions, newest first, until the visit is done. Without git there are none.
func eachPastVersion(ctx context.Context, e *library.Entry, visit func(*skill.Skill) (done bool)) {
	repo, prefix, found := git.Find(filepath.Dir(e.Path))
	if e.Path == "" || !found {
		return
	}
	name := path.Join(prefix, filepath.Base(e.Path))
	commits, _ := repo.Log(ctx, "HEAD", baseHistory, ":(literal)"+name)
	for _, commit := range commits {
		entries, _ := repo.Files(ctx, commit.ID, name)
		rev := revision.Of(repo, entries)
		files, _ := rev.ReadOne(ctx, name)
		s, err := skill.Read(e.ID, e.Path, files)
		done := err == nil && visit(s)
		if rev.Close(); done {
			return
		}
	}
}
