package library

import (
	"maps"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

// profileVersion is the format of a profile.
const profileVersion = 1

// word is a name in a profile, and its line.
type word profiles.Pattern

func (w *word) UnmarshalYAML(n *yamldoc.Node) error {
	// `- tag: testing` is a mapping to YAML, but it is clear what it means.
	if tag := yamldoc.Get(n, "tag"); tag != nil && len(n.Content) == 2 {
		*w = word{Text: "tag:" + strings.ToLower(tag.Value), Line: n.Line}
		return nil
	}
	*w = word{Text: strings.ToLower(strings.TrimSpace(n.Value)), Line: n.Line}
	return nil
}

type rulesFile struct {
	Skills  []word `yaml:"skills"`
	Exclude []word `yaml:"exclude"`
}

type profileFile struct {
	Version     int                  `yaml:"version"`
	Description string               `yaml:"description"`
	Extends     []word               `yaml:"extends"`
	Rules       rulesFile            `yaml:",inline"`
	Tools       []word               `yaml:"tools"`
	PerTool     map[string]rulesFile `yaml:"per_tool"`
	Budget      struct {
		ListingTokens int `yaml:"listing_tokens"`
	} `yaml:"budget"`
}

// Profile reads a profile and all that it extends, and checks every name in them.
func (s *Stack) Profile(name string, tools tool.Catalog) (*profiles.Profile, error) {
	if err := s.profiles().err; err != nil {
		return nil, err
	}
	r := resolver{Stack: s, tools: tools, done: map[string]*profiles.Profile{}}
	p, err := r.named(strings.ToLower(name), 0)
	if p == nil && err == nil {
		return nil, s.unknownProfile(name)
	}
	return p, err
}

// ParseProfile is Profile for text that is not saved yet.
func (s *Stack) ParseProfile(file ConfigFile, src string, tools tool.Catalog) (*profiles.Profile, error) {
	r := resolver{Stack: s, tools: tools, done: map[string]*profiles.Profile{}}
	return r.parse(file, src)
}

type resolver struct {
	*Stack
	tools tool.Catalog
	done  map[string]*profiles.Profile
	// chain is the profiles being read, to find a cycle.
	chain []ConfigFile
}

// named resolves the profile of a name, skipping some of its highest files. It returns nil for an unknown name.
func (r *resolver) named(name string, skip int) (*profiles.Profile, error) {
	files := r.ProfileFiles(name)
	if len(files) <= skip {
		if name == profiles.Default {
			return &profiles.Profile{Name: name, Description: "Every skill of your libraries, to every detected tool"}, nil
		}
		return nil, nil
	}
	file := files[skip]
	if p := r.done[file.Path]; p != nil {
		return p, nil
	}
	src, err := file.Read()
	if err != nil {
		return nil, err
	}
	r.done[file.Path], err = r.parse(file, src)
	return r.done[file.Path], err
}

func (r *resolver) parse(file ConfigFile, src string) (*profiles.Profile, error) {
	var raw profileFile
	if err := yamldoc.Unmarshal(file.Path, src, profileVersion, &raw); err != nil {
		return nil, err
	}
	p := &profiles.Profile{
		Name: file.Name, Description: raw.Description, File: file.Path, Bundled: file.Library.Layer == Bundled,
		ListingTokens: raw.Budget.ListingTokens, PerTool: map[string]profiles.Rules{},
	}
	// A key with nothing under it lists nothing, which is not the same as leaving it out.
	p.ListsSkills = yamldoc.Line(src, "skills") > 0
	if p.ToolsLine = yamldoc.Line(src, "tools"); p.ToolsLine > 0 {
		p.Tools = []string{}
	}
	for _, w := range raw.Tools {
		id, err := r.toolID(file, w)
		if err != nil {
			return nil, err
		}
		p.Tools = append(p.Tools, id)
	}
	var err error
	if p.Rules, err = r.rules(file, raw.Rules); err != nil {
		return nil, err
	}
	// A tool may stand twice, by its id and by an alias. All its rules count.
	perTool := map[string]rulesFile{}
	for _, name := range slices.Sorted(maps.Keys(raw.PerTool)) {
		id, err := r.toolID(file, word{Text: name, Line: yamldoc.Line(src, "per_tool", name)})
		if err != nil {
			return nil, err
		}
		earlier, rules := perTool[id], raw.PerTool[name]
		perTool[id] = rulesFile{Skills: append(earlier.Skills, rules.Skills...), Exclude: append(earlier.Exclude, rules.Exclude...)}
		if p.PerTool[id], err = r.rules(file, perTool[id]); err != nil {
			return nil, err
		}
	}
	p.Extends, err = r.parents(file, raw.Extends)
	return p, err
}

func (r *resolver) toolID(file ConfigFile, w word) (string, error) {
	t, err := r.tools.Find(w.Text)
	if err != nil {
		return "", fault.At(file.Path, w.Line, "%s", fault.From(err).Cause).Next("skills-manager list-tools; an adapter's tool is known once you trust it")
	}
	return t.ID, nil
}

func (r *resolver) rules(file ConfigFile, raw rulesFile) (profiles.Rules, error) {
	var lists [2][]profiles.Pattern
	for i, words := range [2][]word{raw.Skills, raw.Exclude} {
		for _, w := range words {
			pattern := profiles.Pattern(w)
			switch {
			case !pattern.Valid() || w.Text == "":
				return profiles.Rules{}, fault.At(file.Path, w.Line, "%q is not a skill's name, a glob or tag:NAME", w.Text)
			case pattern.Literal() && r.Lookup(w.Text) == nil && r.Unfinished(w.Text) == "":
				command := fault.Command("profile remove "+file.Name+" "+w.Text, file.Library.Layer == Project)
				return profiles.Rules{}, fault.At(file.Path, w.Line, "unknown skill %q%s", w.Text, text.DidYouMean(w.Text, r.IDs())).
					Next("correct it, or run `%s`", command)
			}
			lists[i] = append(lists[i], splitPattern(pattern)...)
		}
	}
	return profiles.Rules{Skills: profiles.NewPatterns(lists[0]), Exclude: profiles.NewPatterns(lists[1])}, nil
}

// splitPattern reads "a-*, b-*" as two. The whole stays too, because a class in brackets or a tag may hold a comma.
func splitPattern(p profiles.Pattern) []profiles.Pattern {
	patterns := []profiles.Pattern{p}
	for _, part := range text.SplitList(p.Text) {
		if part != p.Text && !strings.Contains(p.Text, "[") {
			patterns = append(patterns, profiles.Pattern{Text: part, Line: p.Line})
		}
	}
	return patterns
}

func (r *resolver) parents(file ConfigFile, names []word) ([]*profiles.Profile, error) {
	r.chain = append(r.chain, file)
	defer func() { r.chain = r.chain[:len(r.chain)-1] }()
	var parents []*profiles.Profile
	for _, w := range names {
		// A profile may extend the one of its own name that it shadows.
		skip := 0
		if files := r.ProfileFiles(w.Text); w.Text == file.Name && len(files) > 0 && files[len(files)-1].Path != file.Path {
			skip = 1 + slices.IndexFunc(files, func(f ConfigFile) bool { return f.Path == file.Path })
		} else if i := slices.IndexFunc(r.chain, func(f ConfigFile) bool { return f.Name == w.Text }); i >= 0 {
			var cycle []string
			for _, link := range r.chain[i:] {
				cycle = append(cycle, link.Name)
			}
			return nil, fault.At(file.Path, w.Line, "extends forms a cycle: %s -> %s", strings.Join(cycle, " -> "), w.Text).Next("remove one of these links")
		}
		parent, err := r.named(w.Text, skip)
		if err != nil {
			return nil, err
		}
		if parent == nil {
			unknown := r.unknownProfile(w.Text)
			unknown.Path, unknown.Line = file.Path, w.Line
			return nil, unknown
		}
		parents = append(parents, parent)
	}
	return parents, nil
}
