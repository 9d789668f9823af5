package share_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

var (
	seeds = flag.Int("seeds", 1, "how many seeds the simulation runs")
	steps = flag.Int("steps", 60, "how many steps each seed runs")
)

// simulation is five clones that edit and sync at random. Every edit writes a token of its own.
type simulation struct {
	t      *testing.T
	random *rand.Rand
	clones []machine
	// wanted holds the tokens that nobody has knowingly replaced, by skill.
	wanted map[string]string
	// reported holds all that conflicts showed, and the skills that conflicted as wholes.
	reported  strings.Builder
	whole     map[string]bool
	conflicts int
}

func TestFiveClonesConverge(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			s := simulation{t: t, random: rand.New(rand.NewPCG(seed, 5)), wanted: map[string]string{}, whole: map[string]bool{}}
			remote := newRemote(t)
			for i := range 5 {
				s.clones = append(s.clones, joined(t, remote))
				s.clones[i].newSkill(fmt.Sprint("start-", i))
				s.sync(s.clones[i])
			}
			for i := range *steps {
				s.step(s.clones[s.random.IntN(len(s.clones))], fmt.Sprintf("token%dx", i))
			}
			s.syncTogether()
			for _, m := range slices.Concat(s.clones, s.clones) {
				s.sync(m)
			}
			s.check(remote)
		})
	}
}

func (s *simulation) step(m machine, token string) {
	skills, err := os.ReadDir(m.Path(personal))
	if err != nil {
		s.t.Fatal(err)
	}
	skills = slices.DeleteFunc(skills, func(e os.DirEntry) bool { return !e.IsDir() })
	name := skills[s.random.IntN(min(len(skills), 3))].Name() // a few skills get most of the edits
	switch choice := s.random.IntN(20); {
	case choice < 7:
		s.sync(m)
		return
	case choice < 15:
		file := personal + name + "/SKILL.md"
		paragraphs := strings.Split(m.Read(file), "\n\n")
		i := 2 + s.random.IntN(3)
		delete(s.wanted, strings.Fields(paragraphs[i])[0])
		paragraphs[i] = token + paragraphs[i][strings.IndexByte(paragraphs[i], ' '):]
		m.Write(file, strings.Join(paragraphs, "\n\n"))
	case choice < 17:
		m.Write(personal+name+"/"+token+".txt", token+"\n")
	case choice < 19 || len(skills) < 4:
		name = "the-" + strings.ToUpper(token)[5:len(token)-1]
		m.Write(personal+name+"/SKILL.md", skillText(name, token+" step."))
	default:
		for seen := range s.wanted {
			if strings.Contains(s.contents(m, personal+name), seen) {
				delete(s.wanted, seen)
			}
		}
		m.remove(personal + name)
		return
	}
	s.wanted[token] = name
}

func (s *simulation) sync(m machine) {
	before := m.Snapshot(".skills-manager", ".git")
	result := m.Try("sync", "--json", "--yes")
	if result.Code == 0 {
		return
	}
	var report struct {
		Libraries []struct {
			Conflicts []struct {
				Name  string
				Files []struct{ Path string }
			}
		}
	}
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || len(report.Libraries[0].Conflicts) == 0 {
		s.t.Fatalf("sync failed without a conflict: %v\n%s", err, result)
	}
	if changed := before.Diff(m.Snapshot(".skills-manager", ".git")); len(changed) > 0 {
		s.t.Fatalf("a conflict changed the library: %v", changed)
	}
	for _, conflict := range report.Libraries[0].Conflicts {
		s.whole[conflict.Name] = s.whole[conflict.Name] || conflict.Files[0].Path == "."
		s.conflicts++
	}
	s.reported.WriteString(result.Stdout)
	m.Run("sync", "--yes", []string{"--ours", "--theirs"}[s.random.IntN(2)])
}

// syncTogether makes the pushes race. One may end in a conflict, which the next sync meets again.
func (s *simulation) syncTogether() {
	var running sync.WaitGroup
	for i, m := range s.clones {
		name := fmt.Sprint("together-", i)
		m.Write(personal+name+"/SKILL.md", skillText(name, name+"x step."))
		s.wanted[name+"x"] = name
		running.Go(func() {
			if result := m.Try("sync", "--yes"); result.Code != 0 && !strings.Contains(result.Stderr, "in conflict") {
				s.t.Errorf("a racing sync failed: %s", result)
			}
		})
	}
	running.Wait()
}

func (s *simulation) contents(m machine, dir string) string {
	return m.Wait(m.Program("git", "grep", "--no-index", "-h", "", "--", dir)).Stdout
}

func (s *simulation) check(remote string) {
	first := s.clones[0]
	for _, m := range s.clones {
		differences := first.Snapshot(".skills-manager", ".git").Diff(m.Snapshot(".skills-manager", ".git"))
		differences = append(differences, m.Snapshot(personal, ".gitkeep").Diff(m.Snapshot(installed))...)
		if len(differences) > 0 || m.Git(m.Library(), "rev-parse", "HEAD") != m.Git(remote, "rev-parse", "main") {
			s.t.Errorf("a clone or its tool differs: %v", differences)
		}
	}
	final, present := s.contents(first, installed), 0
	for token, name := range s.wanted {
		if strings.Contains(final, token) {
			present++
		} else if !strings.Contains(s.reported.String(), token) && !s.whole[name] {
			s.t.Errorf("the edit %s of %s is gone, and no conflict reported it", token, name)
		}
	}
	omits(s.t, first.Git(remote, "log", "--patch", "main"), "<<<<<<<")
	s.t.Logf("%d edits present, %d settled away in %d reported conflicts", present, len(s.wanted)-present, s.conflicts)
}
