package skill

import (
	"github.com/Masterminds/semver/v3"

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

func rewritten(files tree.Tree, d *Document, edit Edit) tree.Tree {
	file, _ := files.Find(d.File)
	return files.With(file.WithData([]byte(d.Rewrite(edit))))
}

// HigherVersion returns b if it is a version above a, or if only b is a version; otherwise a.
func HigherVersion(a, b string) string {
	first, firstErr := semver.NewVersion(a)
	second, secondErr := semver.NewVersion(b)
	if secondErr == nil && (firstErr != nil || second.GreaterThan(first)) {
		return b
	}
	return a
}

// NextVersion returns the patch release after the highest of some versions, or "" if none is one.
func NextVersion(versions ...string) string {
	highest := ""
	for _, version := range versions {
		highest = HigherVersion(highest, version)
	}
	parsed, err := semver.NewVersion(highest)
	if err != nil {
		return ""
	}
	return parsed.IncPatch().String()
}
