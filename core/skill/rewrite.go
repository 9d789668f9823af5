package skill

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Renamed returns the skill's files, with the keys that state its identifier changed to id.
func (s *Skill) Renamed(id string) tree.Tree {
	files := s.Files
	if f := s.Main.Field("name"); f.Text() != "" && f.Text() != id {
		files = rewritten(files, s.Main, Edit{Field: f, YAML: "name: " + yamldoc.Quote(id)})
	}
	if f := s.Manifest.Field("id"); f.Text() != "" && f.Text() != id {
		files = rewritten(files, s.Manifest, Edit{Field: f, YAML: "id: " + yamldoc.Quote(id)})
	}
	return files
}

// StatedVersion is Version for a skill of which only Main and Manifest are read.
func (s *Skill) StatedVersion() string {
	return cmp.Or(s.Field("version").Text(), scalar(reader{Skill: s}.metadata("version")))
}

// WithVersion returns the skill's files with another version, written where the present one stands.
// A skill without a version stays without.
func (s *Skill) WithVersion(version string) tree.Tree {
	if s.Version == "" || s.Version == version || version == "" {
		return s.Files
	}
	for _, path := range [][]string{{"version"}, {"metadata", "version"}} {
		for _, d := range []*Document{s.Manifest, s.Main} {
			f := d.Field(path[0])
			if f == nil {
				continue
			}
			keys := append([]string{f.Key}, path[1:]...)
			old := yamldoc.Spelling(f.Raw, keys)
			if old == "" {
				continue
			}
			spelt := yamldoc.Quote(version)
			if old[0] == '"' {
				spelt = yamldoc.DoubleQuote(version)
			}
			if raw, err := yamldoc.Set(text.LF(f.Raw), keys, spelt); err == nil {
				return rewritten(s.Files, d, Edit{Field: f, YAML: raw})
			}
		}
	}
	return s.Files
}

// Versioned is WithVersion that also gives a version to a skill without one.
func (s *Skill) Versioned(version string) tree.Tree {
	if s.Version != "" || version == "" {
		return s.WithVersion(version)
	}
	d := cmp.Or(s.Manifest, s.Main)
	return rewritten(s.Files, d, Edit{Field: d.Field("version"), YAML: "version: " + yamldoc.Quote(version)})
}

func rewritten(files tree.Tree, d *Document, edit Edit) tree.Tree {
	file, _ := files.Find(d.File)
	return files.With(file.WithData([]byte(d.Rewrite(edit))))
}

// Semantic returns a version as package semver spells it, or "" if it is none. 1.2 stands for 1.2.0.
func Semantic(version string) string { return semver.Canonical("v" + strings.TrimPrefix(version, "v")) }

// HigherVersion returns b if it is a version above a, or if only b is a version; otherwise a.
func HigherVersion(a, b string) string {
	if semver.Compare(Semantic(b), Semantic(a)) > 0 {
		return b
	}
	return a
}

// NextVersion returns the release after the highest of some versions, or "" if none is one.
func NextVersion(versions ...string) string {
	highest := ""
	for _, version := range versions {
		highest = HigherVersion(highest, version)
	}
	release, _, isEarly := strings.Cut(strings.TrimPrefix(Semantic(highest), "v"), "-")
	if release == "" || isEarly {
		return release
	}
	dot := strings.LastIndexByte(release, '.') + 1
	patch, _ := strconv.ParseUint(release[dot:], 10, 63) // semver has checked it
	return release[:dot] + strconv.FormatUint(patch+1, 10)
}
