package plan

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
)

const folders = 7

func randomTargets(r *rand.Rand) (targets []*Target, roles []Role) {
	for range 1 + r.IntN(6) {
		t := &Target{Tool: &tool.Tool{Format: tool.SkillDir}}
		for n, folder := range r.Perm(folders)[:1+r.IntN(3)] {
			t.Locations = append(t.Locations, tool.Location{Path: fmt.Sprint(folder), Kind: tool.Skills, Own: n == 0, Reliable: n == 0 || r.IntN(4) > 0})
		}
		targets, roles = append(targets, t), append(roles, []Role{Want, Want, Shun, Neutral}[r.IntN(4)])
	}
	return targets, roles
}

// faults counts the unserved tools, leaks and duplicates of some folders.
func faults(targets []*Target, roles []Role, chosen []string) []int {
	counts := make([]int, 3)
	for i, t := range targets {
		seen, served := 0, false
		for _, l := range t.Locations {
			if slices.Contains(chosen, l.Path) {
				seen, served = seen+1, served || l.Reliable
			}
		}
		switch {
		case roles[i] == Want && !served:
			counts[0]++
		case roles[i] == Shun && seen > 0:
			counts[1]++
		case roles[i] == Want:
			counts[2] += seen - 1
		}
	}
	return counts
}

func chosenPaths(targets []*Target, roles []Role, existing []string) (paths []string) {
	for _, p := range choose(targets, roles, skill.Auto, existing) {
		paths = append(paths, p.Path)
	}
	slices.Sort(paths)
	return paths
}

func TestPlacementIsAsGoodAsAnyAndStays(t *testing.T) {
	for seed := range uint64(2000) {
		targets, roles := randomTargets(rand.New(rand.NewPCG(seed, 1)))
		chosen := chosenPaths(targets, roles, nil)
		got := faults(targets, roles, chosen)
		for set := range 1 << folders {
			var other []string
			for folder := range folders {
				if set>>folder&1 == 1 {
					other = append(other, fmt.Sprint(folder))
				}
			}
			if better := faults(targets, roles, other); slices.Compare(better, got) < 0 {
				t.Fatalf("seed %d: %v has the faults %v, but %v has only %v", seed, chosen, got, other, better)
			}
		}
		if again := chosenPaths(targets, roles, chosen); !slices.Equal(again, chosen) {
			t.Fatalf("seed %d: the copies in %v move to %v", seed, chosen, again)
		}
	}
}
