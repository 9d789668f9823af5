package collect

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/plan"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// baseHistory is how many of a skill's commits are tried as the version that was installed.
const baseHistory = 50

// Bases has the text that was written into tools, by digest, as far as it is known.
type Bases map[tree.Digest][]byte

// Missing returns the digests that edited files had when they were written, apart from those whose text is known.
func (b Bases) Missing(edits []Edit) (digests []tree.Digest) {
	for _, edit := range edits {
		for _, f := range edit.Files {
			written, wasWritten := edit.Item.Files.Find(f.Path)
			if _, known := b[written.Digest]; wasWritten && !known {
				digests = append(digests, written.Digest)
			}
		}
	}
	return digests
}

// Recover looks for the missing ones, such as what a teammate applied to a project, by rendering the
// skill as it is and as it was in git. Text counts only if it has the recorded digest.
func (b Bases) Recover(ctx context.Context, row *plan.Row, edits []Edit, hashing tree.Hashing) {
	if row.Entry == nil || row.Entry.Err != nil || len(b.Missing(edits)) == 0 {
		return
	}
	try := func(s *skill.Skill) (done bool) {
		missing := b.Missing(edits)
		for _, f := range renderings(s, row) {
			if loaded, err := f.Load(hashing); err == nil && slices.Contains(missing, loaded.Digest) {
				if data, err := loaded.Bytes(); err == nil {
					b[loaded.Digest] = data
				}
			}
		}
		return len(b.Missing(edits)) == 0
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
