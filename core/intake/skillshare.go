package intake

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Skillshare is what skillshare's settings say.
type Skillshare struct {
	// Source is the real folder of its skills.
	Source  string
	Targets []Target
}

// Target is a tool that skillshare fills, and its filters.
type Target struct {
	Name string
	// Path is the real folder, or "" for the tool's usual one.
	Path             string
	include, exclude []string
}

// Admits reports whether the filters let a skill through. They match its path in the source, with __ for a slash.
func (t Target) Admits(rel string) bool {
	matches := func(pattern string) bool {
		matched, _ := path.Match(pattern, strings.ReplaceAll(filepath.ToSlash(rel), "/", "__"))
		return matched
	}
	return (len(t.include) == 0 || slices.ContainsFunc(t.include, matches)) && !slices.ContainsFunc(t.exclude, matches)
}

// ReadSkillshare reads the settings in skillshare's folder. It returns nil if there are none. abs resolves their paths.
func ReadSkillshare(dir string, abs func(string) string) (*Skillshare, error) {
	file := filepath.Join(dir, "config.yaml")
	src, err := yamldoc.ReadFile(file)
	if err != nil || src == "" {
		return nil, err
	}
	root, err := yamldoc.Parse(src)
	if err != nil {
		return nil, fault.In(file, err)
	}
	folder := func(nodes ...*yamldoc.Node) string {
		if spelt := yamldoc.Strings(cmp.Or(nodes...)); len(spelt) == 1 && spelt[0] != "" {
			return tree.Real(abs(spelt[0]))
		}
		return ""
	}
	s := &Skillshare{Source: cmp.Or(folder(yamldoc.Get(yamldoc.Get(root, "sources"), "skills"), yamldoc.Get(root, "source")), tree.Real(filepath.Join(dir, "skills")))}
	add := func(name string, target *yamldoc.Node) {
		// Older settings have these keys directly under the target.
		key := func(key string) *yamldoc.Node {
			return cmp.Or(yamldoc.Get(yamldoc.Get(target, "skills"), key), yamldoc.Get(target, key))
		}
		s.Targets = append(s.Targets, Target{Name: name, Path: folder(key("path")), include: yamldoc.Strings(key("include")), exclude: yamldoc.Strings(key("exclude"))})
	}
	switch targets := yamldoc.Get(root, "targets"); {
	case targets == nil:
	case targets.Kind == yamldoc.Mapping:
		for pair := range slices.Chunk(targets.Content, 2) {
			add(pair[0].Value, pair[1])
		}
	default:
		for _, item := range targets.Content {
			add(cmp.Or(yamldoc.Get(item, "name"), item).Value, item)
		}
	}
	return s, nil
}

// ReadSkillshareSources reads where the skills in a source folder came from, by the path of each.
func ReadSkillshareSources(dir string) (map[string]Upstream, error) {
	var metadata struct {
		Entries map[string]struct {
			Source, Subdir, Branch, Version, Group string

			RepoURL string `json:"repo_url"`
		}
	}
	if err := loadJSON(filepath.Join(dir, ".metadata.json"), &metadata); err != nil {
		return nil, err
	}
	upstreams := map[string]Upstream{}
	for name, entry := range metadata.Entries {
		pin := source.Pin{Ref: entry.Branch, Path: entry.Subdir}
		if source.IsCommit(entry.Version) {
			pin.Commit = entry.Version
		}
		if !strings.Contains(name, "/") {
			name = path.Join(entry.Group, name)
		}
		// A repository that skillshare tracks is a clone, which knows its own commit.
		if clone := filepath.Join(dir, name); pin.Commit == "" && filepath.IsLocal(name) && git.IsRoot(clone) {
			pin.Commit, _ = git.Repo{Dir: clone}.Resolve(context.Background(), "HEAD")
		}
		if address := cmp.Or(entry.RepoURL, entry.Source); address != "" {
			upstreams[filepath.Join(dir, name)] = upstreamOf(address, dir, pin)
		}
	}
	return upstreams, nil
}
