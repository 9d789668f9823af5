package disk

import (
	"maps"
	"runtime"
	"slices"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
)

// publish makes the swaps: first those that give a tool something, then the
// removals, so that a skill that moves is never out of a tool's sight.
func (b *batch) publish() {
	var arrivals, gifts, removals []*job
	for _, dir := range slices.Sorted(maps.Keys(b.folders)) {
		b.stages[dir].publishWhole(dir)
		for _, j := range b.folders[dir] {
			switch {
			case j.removes():
				removals = append(removals, j)
			case !j.Had && j.Slot != "" && runtime.GOOS == "linux":
				arrivals = append(arrivals, j)
			default:
				gifts = append(gifts, j)
			}
		}
	}
	// An arrival is one rename between folders. Linux makes those one at a time, and a second worker would only spin.
	b.publishEach(arrivals, 1)
	b.publishEach(gifts, parallel.Writers())
	stranded := b.stranded()
	for _, j := range removals {
		if j.err == nil && slices.ContainsFunc(j.changes, stranded.needs) {
			j.err = fault.At(j.Path, 0, "kept, because the copy that replaces it could not be written")
		}
	}
	b.publishEach(removals, parallel.Writers())
}

// publishEach gives each worker a stretch of jobs that are sorted by folder, since workers in one folder queue for it.
func (b *batch) publishEach(jobs []*job, workers int) {
	workers = min(workers, len(jobs))
	parallel.EachAmong(workers, workers, func(_, n int) {
		for _, j := range jobs[n*len(jobs)/workers : (n+1)*len(jobs)/workers] {
			if j.err == nil && !j.made {
				j.err = j.publish(b.hashing(j))
				j.made = j.err == nil
			}
			b.progress()
		}
	})
}

type skillInTool struct{ skill, tool string }

// stranding holds the skills that some tool should have got and did not.
type stranding map[skillInTool]bool

func (b *batch) stranded() stranding {
	stranded := stranding{}
	for _, j := range b.jobs {
		for _, c := range j.changes {
			if j.err != nil && c.After != nil {
				for _, tool := range c.After.Tools {
					stranded[skillInTool{c.After.Skill, tool}] = true
				}
			}
		}
	}
	return stranded
}

// needs reports whether a change would take away the only copy that a tool has.
func (s stranding) needs(c *Change) bool {
	return c.Before != nil && slices.ContainsFunc(c.Before.Tools, func(tool string) bool { return s[skillInTool{c.Before.Skill, tool}] })
}
