package mcp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// copyCorpus fills the library with one real skill of each folder name, and counts them.
func copyCorpus(t testing.TB, s *sandbox.Sandbox) int {
	corpus := sandbox.Shared(t, "corpus")
	seen := map[string]bool{}
	for line := range strings.Lines(s.Read(filepath.Join(corpus, "expected.jsonl"))) {
		var expected struct{ Path string }
		must(t, json.Unmarshal([]byte(line), &expected))
		if folder := path.Dir(expected.Path); !seen[path.Base(folder)] {
			seen[path.Base(folder)] = true
			must(t, os.CopyFS(s.Path(skills+path.Base(folder)), os.DirFS(filepath.Join(corpus, folder))))
		}
	}
	return len(seen)
}

type tally struct{ queries, first, topThree, activated, activatedRight, unrelated int }

func TestRankingOnRealSkills(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	t.Logf("%d skills", copyCorpus(t, s))
	c := start(t, s)
	queries, err := os.ReadFile("../../core/search/testdata/queries.tsv")
	must(t, err)
	sets := map[string]*tally{"tune": {}, "held-out": {}}
	for line := range strings.Lines(string(queries)) {
		if fields := strings.Split(strings.TrimSpace(line), "\t"); sets[fields[0]] != nil {
			sets[fields[0]].add(c, fields[1], strings.Split(fields[2], ","))
		}
	}
	for name, n := range sets {
		t.Logf("%s: %+v", name, *n)
		if n.queries < 50 || n.topThree*10 < n.queries*9 {
			t.Errorf("%s: want 90%% in the top three", name)
		}
	}
}

func (n *tally) add(c *client, query string, wanted []string) {
	activation := c.try("activate_skills_by_context", fmt.Sprintf(`{"context": %q}`, query))
	activated := strings.HasPrefix(activation, "Skill: ")
	count := func(counter *int, condition bool) {
		if condition {
			*counter++
		}
	}
	if wanted[0] == "-" {
		n.unrelated++
		if activated {
			c.t.Errorf("%q activated %.40q", query, activation)
		}
		return
	}
	found := strings.Split(c.try("search_skills", fmt.Sprintf(`{"keyword": %q, "limit": 3}`, query)), "\n")
	rank := slices.IndexFunc(found, func(line string) bool {
		words := strings.Fields(line)
		return len(words) > 1 && slices.Contains(wanted, strings.TrimSuffix(words[1], ":"))
	})
	n.queries++
	count(&n.first, rank == 0)
	count(&n.topThree, rank >= 0)
	count(&n.activated, activated)
	count(&n.activatedRight, slices.ContainsFunc(wanted, func(name string) bool { return strings.Contains(activation, "Skill: "+name+"\n") }))
}

// BenchmarkSearchAmong2000 measures a whole round trip over stdio.
func BenchmarkSearchAmong2000(b *testing.B) {
	s := sandbox.New(b)
	_, err := sandbox.Generate(s.Path(skills), 2000, 1)
	must(b, err)
	c := start(b, s)
	query := fmt.Sprintf(`{"keyword": %q}`, "review the database migration and write tests for it")
	c.expect("search_skills", query, "- ")
	for b.Loop() {
		c.try("search_skills", query)
	}
}
