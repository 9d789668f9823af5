package check

import (
	"slices"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/yamldoc"
)

const maxCompatibilityChars = 500

// checkSpecification adds what the Agent Skills specification asks beyond the
// other rules, which cover the name and description.
func (s *subject) checkSpecification() {
	if s.skill.Main == nil {
		return
	}
	for _, f := range s.skill.Main.Fields {
		switch f.Key {
		case "name", "description":
		case "license", "allowed-tools":
			if !isString(f.Value) {
				s.add(specValue, s.at(f), "%s must be a string", f.Key)
			}
		case "compatibility":
			if n := utf8.RuneCountInString(f.Text()); !isString(f.Value) || n == 0 || n > maxCompatibilityChars {
				s.add(specValue, s.at(f), "compatibility must be a string of 1 to %d characters", maxCompatibilityChars)
			}
		case "metadata":
			if f.Value.Kind != yamldoc.Mapping || slices.ContainsFunc(f.Value.Content, func(n *yamldoc.Node) bool { return !isString(n) }) {
				s.add(specValue, s.at(f), "metadata must map strings to strings").next("quote numbers, and join lists with commas")
			}
		default:
			s.add(specKey, s.at(f), "%s is not a key of the Agent Skills specification", f.Key)
		}
	}
}

func isString(n *yamldoc.Node) bool { return n.Kind == yamldoc.Scalar && n.Tag == "!!str" }
