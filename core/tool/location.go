package tool

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// PromptBytes is how much full text goes into one location that is always in the prompt.
const PromptBytes = 24_000

// supportDir holds whole copies of the skills that tools get as rules. No tool scans it.
const supportDir = ".agents/skill-files"

// LocationKind is what a location holds.
type LocationKind string

// The kinds of location.
const (
	// Skills is a folder of skill folders.
	Skills LocationKind = "skills"
	// Rules is a folder of rule files.
	Rules LocationKind = "rules"
	// Merged is a Markdown file that the user also edits.
	Merged LocationKind = "merged"
	// Listed is a settings file that lists what to load.
	Listed LocationKind = "listed"
)

// Location is a place that a tool reads.
type Location struct {
	// Path is real: places that are linked together have the same one.
	Path string `json:"path"`
	// Nominal is the path as the tool spells it.
	Nominal string       `json:"-"`
	Kind    LocationKind `json:"kind"`
	// Own is true for the tool's own place of this kind.
	Own bool `json:"own,omitempty"`
	// Reliable is true where there is good evidence that writing here reaches the tool.
	Reliable   bool `json:"reliable,omitempty"`
	Deprecated bool `json:"deprecated,omitempty"`
	// Foreign is true for a folder that is not under the tool's own name.
	Foreign bool `json:"-"`
	// Pinned is true when a path setting chose it.
	Pinned bool `json:"pinned,omitempty"`
	// MaxBytes caps the full text here, if it is always in the prompt.
	MaxBytes int `json:"-"`
}

// Scope is where tools' paths start: the home folder or a project.
type Scope struct {
	Machine *machine.Machine
	Root    string
	Project bool
	// Paths holds the path settings by tool id.
	Paths map[string]string

	real map[string]string
}

// Real resolves a path's links, remembering the answer. It is not safe for concurrent use.
func (s *Scope) Real(p string) string {
	if p == s.Root || p == filepath.Dir(p) {
		return p
	}
	if known, ok := s.real[p]; ok {
		return known
	}
	resolved := filepath.Join(s.Real(filepath.Dir(p)), filepath.Base(p))
	if info, err := tree.Lstat(resolved); err == nil && !info.Mode.IsDir() && !info.Mode.IsRegular() {
		resolved = tree.Real(resolved)
	}
	if s.real == nil {
		s.real = map[string]string{}
	}
	s.real[p] = resolved
	return resolved
}

// SupportDir is where the files of rule-format skills are kept.
func (s *Scope) SupportDir() string { return filepath.Join(s.Root, supportDir) }

// Spell writes a path for use inside a tool's file: from the project root, or in full.
func (s *Scope) Spell(p string) string {
	if rel, err := filepath.Rel(s.Root, p); err == nil && s.Project {
		p = rel
	}
	return filepath.ToSlash(p)
}

// Expand resolves a path of the table for a tool. It returns "" when a variable in it is unset.
func (s *Scope) Expand(t *Tool, p string) string {
	if p == "" {
		return ""
	}
	m := s.Machine
	moves := t.Env
	if t.XDG {
		moves = append(slices.Clone(moves), Move{Name: "XDG_CONFIG_HOME", Replaces: "~/.config"})
	}
	for _, move := range moves {
		if rest, ok := strings.CutPrefix(p, move.Replaces); ok && (rest == "" || rest[0] == '/') && m.Getenv(move.Name) != "" {
			return filepath.Join(m.Abs(m.Getenv(move.Name)), rest)
		}
	}
	first, rest, _ := strings.Cut(p, "/")
	switch {
	case first == "~":
		return m.Abs(p)
	case first != "" && (first[0] == '%' || first[0] == '$'):
		value := m.Getenv(strings.Trim(first, "%$"))
		if folder, known := map[string]string{"%APPDATA%": "Roaming", "%LOCALAPPDATA%": "Local"}[first]; known && m.OS == "windows" {
			value = cmp.Or(value, filepath.Join(m.Home, "AppData", folder))
		}
		if value == "" {
			return ""
		}
		return filepath.Join(m.Abs(value), rest)
	case first == "" || filepath.IsAbs(p):
		return filepath.Clean(p)
	}
	return filepath.Join(s.Root, p)
}

// spelt is a tool's paths in one scope, as the table has them.
type spelt struct {
	own, rulesDir                   string
	also, may, mayRules, rulesFiles []string
	rulesBytes                      int
}

func (s *Scope) speltFor(t *Tool) spelt {
	if s.Project {
		return spelt{
			own: t.Project, also: t.AlsoReads.Project, may: t.MayRead.Project,
			rulesDir: t.RulesDir.Project, mayRules: t.RulesDir.MayRead.Project, rulesFiles: s.projectRulesFiles(t),
		}
	}
	setting := s.Paths[t.ID]
	if strings.HasPrefix(setting, "~/") {
		// Left with its ~, the tool's variables would move it like a path of the table.
		setting = s.Machine.Abs(setting)
	}
	paths := spelt{
		own: cmp.Or(setting, s.globalOf(t)), also: t.AlsoReads.Global, may: t.MayRead.Global,
		rulesDir: t.RulesDir.Global, mayRules: t.RulesDir.MayRead.Global,
		rulesFiles: []string{cmp.Or(t.RulesFile.GlobalByOS[s.Machine.OS], t.RulesFile.Global)}, rulesBytes: t.RulesFile.GlobalBytes,
	}
	if slices.ContainsFunc(t.Env, func(move Move) bool { return move.Exclusive && s.Machine.Getenv(move.Name) != "" }) {
		paths.also = nil
	}
	return paths
}

// projectRulesFiles returns the instructions files that a tool loads in this project. The first, the one to write, is "" if it is hidden.
func (s *Scope) projectRulesFiles(t *Tool) []string {
	isFile := func(p string) bool {
		info, err := tree.Stat(s.Expand(t, p))
		return err == nil && info.Mode.IsRegular()
	}
	files := slices.Clone(t.RulesFile.Project)
	if t.RulesFile.Fallback != "" && !slices.ContainsFunc(files, isFile) {
		files = append(files, t.RulesFile.Fallback)
	}
	if len(files) > 0 && slices.ContainsFunc(t.RulesFile.HiddenBy, isFile) {
		files[0] = ""
	}
	return files
}

// Locations returns every place that a tool reads in a scope, its own first.
func (s *Scope) Locations(t *Tool) []Location {
	if !s.Project && len(t.OS) > 0 && !slices.Contains(t.OS, s.Machine.OS) {
		return nil
	}
	var found []Location
	add := func(p string, l Location) {
		if l.Nominal = s.Expand(t, p); l.Nominal == "" {
			return
		}
		l.Path, l.Deprecated = s.Real(l.Nominal), slices.Contains(t.Deprecated, p)
		l.MaxBytes = cmp.Or(l.MaxBytes, PromptBytes)
		if !slices.ContainsFunc(found, func(other Location) bool { return other.Nominal == l.Nominal }) {
			found = append(found, l)
		}
	}
	paths, pinned := s.speltFor(t), !s.Project && s.Paths[t.ID] != ""
	add(paths.own, Location{Kind: t.Format.kind(), Own: true, Reliable: true, Pinned: pinned})
	for _, p := range paths.also {
		add(p, Location{Kind: Skills, Reliable: t.WellEvidenced() && !pinned, Foreign: !strings.Contains(p, t.ID)})
	}
	for _, p := range paths.may {
		add(p, Location{Kind: Skills})
	}
	add(paths.rulesDir, Location{Kind: Rules, Own: true, Reliable: !t.RulesDir.ReadOnly})
	for _, p := range paths.mayRules {
		add(p, Location{Kind: Rules})
	}
	for i, p := range paths.rulesFiles {
		isOwn := i == 0 && (paths.rulesDir == "" || t.RulesDir.ReadOnly) && t.Format == SkillDir
		add(p, Location{Kind: Merged, Own: isOwn, Reliable: isOwn || i == 0 && t.WellEvidenced(), MaxBytes: paths.rulesBytes})
	}
	return found
}

// globalOf is the tool's user-level path. A variable that moves it wins over the system's default.
func (s *Scope) globalOf(t *Tool) string {
	if slices.ContainsFunc(t.Env, func(move Move) bool { return s.Machine.Getenv(move.Name) != "" }) {
		return t.Global
	}
	return cmp.Or(t.GlobalByOS[s.Machine.OS], t.Global)
}

func (f Format) kind() LocationKind {
	return map[Format]LocationKind{SkillDir: Skills, RuleFile: Rules, MergedMarkdown: Merged, ConfigEntry: Listed}[f]
}

// Accepts returns those of a tool's locations through which it can be given a skill with some activation.
func (t *Tool) Accepts(locations []Location, activation skill.Activation) []Location {
	pick := func(keep func(Location) bool) []Location {
		return slices.DeleteFunc(slices.Clone(locations), func(l Location) bool { return !l.Reliable || !keep(l) })
	}
	if t.Format != SkillDir {
		return pick(func(l Location) bool { return l.Kind == t.Format.kind() || l.Kind == Merged })
	}
	if activation == skill.Always || activation == skill.Glob {
		_, hasMode := t.RulesDir.Modes[string(activation)]
		asRule := pick(func(l Location) bool {
			return l.Kind == Rules && hasMode || l.Kind == Merged && activation == skill.Always
		})
		if len(asRule) > 0 {
			return asRule
		}
	}
	return pick(func(l Location) bool { return l.Kind == Skills })
}

// IsShared reports whether a location is the cross-tool skills folder.
func (l Location) IsShared() bool {
	return strings.HasSuffix(l.Nominal, filepath.FromSlash("/.agents/skills"))
}
