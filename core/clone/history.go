package clone

import (
	"context"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
)

// History is the past of one skill, through every move within its library.
// The library may be a folder inside a repository, as a project's is.
type History struct {
	repo  git.Repo
	paths []string
}

// Entry is a commit, with the version that it gave a skill.
type Entry struct {
	git.Commit
	Version string `json:"version,omitempty"`
	Removed bool   `json:"removed,omitempty"`
}

// LibraryLog lists the newest commits that changed the library in dir.
func LibraryLog(ctx context.Context, dir string, limit int) ([]Entry, error) {
	repo := git.Repo{Dir: dir}
	if head, err := repo.Resolve(ctx, "HEAD"); head == "" {
		return nil, err
	}
	commits, err := repo.Log(ctx, "HEAD", limit, content()...)
	entries := make([]Entry, len(commits))
	for i, commit := range commits {
		entries[i].Commit = commit
	}
	return entries, err
}

// HistoryOf finds every place that a skill has had in the library in dir.
func HistoryOf(ctx context.Context, dir, id string) (History, error) {
	h := History{repo: git.Repo{Dir: dir}}
	if head, err := h.repo.Resolve(ctx, "HEAD"); head == "" || !skill.ValidID(id) {
		return h, err
	}
	pattern := ":(glob,icase)" + skillsFolder + "/**/" + id
	files, err := h.repo.PathsEver(ctx, "HEAD", pattern+"/"+skill.MainFile, pattern+"/"+skill.ManifestFile, pattern+skill.SingleSuffix)
	for _, file := range files {
		if path, ok := revision.SkillOf(file); ok && !slices.Contains(h.paths, path) {
			h.paths = append(h.paths, path)
		}
	}
	return h, err
}

// Empty reports whether the skill was never committed.
func (h History) Empty() bool { return len(h.paths) == 0 }

// Entries lists the newest commits that changed the skill. A limit of 0 is none.
func (h History) Entries(ctx context.Context, limit int) ([]Entry, error) {
	if h.Empty() {
		return nil, nil
	}
	commits, err := h.repo.Log(ctx, "HEAD", limit, git.Literal(h.paths...)...)
	entries := make([]Entry, len(commits))
	for i, commit := range commits {
		rev, path, err := h.at(ctx, commit.ID, h.tops()...)
		if err != nil {
			return nil, err
		}
		entries[i] = Entry{Commit: commit, Removed: path == ""}
		if path != "" {
			definition, err := rev.Read(ctx, []string{path}, skill.Defines)
			entries[i].Version = source.Version(definition[0].Files)
			if rev.Close(); err != nil {
				return nil, err
			}
		}
	}
	return entries, err
}

// Find returns the last of some entries' commits with a version, else the commit that git knows by that name, else "".
func (h History) Find(ctx context.Context, entries []Entry, name string) (string, error) {
	// 1.2 stands for 1.2.0, but v1.2 is a tag and 12 a commit.
	loose := strings.Contains(name, ".") && !strings.HasPrefix(name, "v") && skill.Semantic(name) != ""
	for _, entry := range entries {
		if entry.Version == name || loose && skill.Semantic(entry.Version) == skill.Semantic(name) {
			return entry.ID, nil
		}
	}
	return h.repo.Resolve(ctx, name)
}

// At returns the whole library at a commit, since links may lead anywhere in it,
// and the skill's path there, which is "" if the commit lacks it.
func (h History) At(ctx context.Context, commit string) (*revision.Revision, string, error) {
	return h.at(ctx, commit)
}

func (h History) at(ctx context.Context, commit string, below ...string) (*revision.Revision, string, error) {
	entries, err := h.repo.Files(ctx, commit, below...)
	rev := revision.Of(h.repo, entries)
	for _, path := range rev.Skills(skillsFolder) {
		if slices.Contains(h.paths, path) {
			return rev, path, err
		}
	}
	return rev, "", err
}

// tops returns the highest folders of the skill's places. They show whether one lies inside another skill, as an example does.
func (h History) tops() []string {
	tops := make([]string, len(h.paths))
	for i, path := range h.paths {
		parts := strings.Split(path, "/")
		tops[i] = strings.Join(parts[:min(len(parts), 2)], "/")
	}
	return tops
}
