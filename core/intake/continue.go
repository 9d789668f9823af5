package intake

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// ContinueConfig is the name of Continue's settings, which lie beside its folder of rules.
const ContinueConfig = "config.yaml"

func (r *Reader) isContinueConfig(file string) bool {
	dir := filepath.ToSlash(filepath.Dir(file))
	return strings.HasSuffix(dir, "/.continue") && filepath.Base(file) == ContinueConfig ||
		strings.HasSuffix(dir, "/.continue/rules") && hasExtension(file, ".yaml", ".yml")
}

// ContinueRules reads the list under `rules` in Continue's settings. Nothing else of them is looked at.
func (r *Reader) ContinueRules(file string) (found []*Found) {
	src, err := yamldoc.ReadFile(file)
	if err != nil {
		return failed(file, Rule, err)
	}
	root, err := yamldoc.Parse(src)
	if err != nil {
		return failed(file, Rule, err)
	}
	switch rules := yamldoc.Get(root, "rules"); {
	case yamldoc.IsNull(rules):
	case rules.Kind != yamldoc.Sequence:
		return failed(file, Rule, fault.At(file, rules.Line, "rules is not a list").Next("start each rule with a dash"))
	default:
		for _, item := range rules.Content {
			found = append(found, r.continueRule(file, cmp.Or(item.Alias, item))...)
		}
	}
	return found
}

// continueRule reads one item: its text alone, or keys like those of a rule file's header.
func (r *Reader) continueRule(file string, item *yamldoc.Node) []*Found {
	header := &skill.Document{HasFrontmatter: true, Body: item.Value}
	if item.Kind == yamldoc.Mapping {
		for pair := range slices.Chunk(item.Content, 2) {
			if value := cmp.Or(pair[1].Alias, pair[1]); pair[0].Value == "rule" {
				header.Body = value.Value
			} else {
				header.Fields = append(header.Fields, &skill.Field{Key: pair[0].Value, Value: value})
			}
		}
	}
	if block := header.Field("uses").Text(); block != "" {
		return skipped(file, Rule, "the rule on line %d only refers to %s", item.Line, block)
	}
	words := strings.Fields(text.Cut(header.Body, 200))
	name := cmp.Or(header.Field("name").Text(), strings.Join(words[:min(len(words), 5)], " "))
	owner := r.Tools.Lookup(continueID)
	return r.rule(&Found{Path: file, Kind: Rule, Part: true}, name, ReadHeader(header, owner), otherKeys(header, owner), header.Body)
}
