package disk

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

const stagingPrefix = ".skills-manager-staging-"

// batch is some changes on their way to the disk.
type batch struct {
	tx     *Tx
	record *Record
	ledger *Ledger
	jobs   []*job
	// groups holds the jobs of each skill, which share their source files.
	groups [][]*job
	// stages maps a destination's folder to where its content is staged.
	stages map[string]stage
	done   atomic.Int64
}

type stage struct {
	dir string
	err error
	// whole holds the jobs that move into place together with dir.
	whole []*job
}

func newBatch(tx *Tx, record *Record, changes []Change, late bool) *batch {
	b := &batch{tx: tx, record: record, stages: map[string]stage{}}
	shared := map[string]*job{}
	lastSkill := ""
	for i := range changes {
		c := &changes[i]
		if c.Action == Keep || c.Action == Conflict || c.late() != late {
			continue
		}
		if j := shared[c.Path]; j != nil {
			j.changes = append(j.changes, c)
			continue
		}
		j := &job{number: len(b.jobs), changes: []*Change{c}, swap: swap{Path: c.Path}}
		b.jobs = append(b.jobs, j)
		skill := c.Item().Skill
		if c.Item().Kind.IsPart() {
			shared[c.Path], skill = j, ""
		}
		if skill == "" || skill != lastSkill {
			b.groups = append(b.groups, nil)
		}
		b.groups[len(b.groups)-1], lastSkill = append(b.groups[len(b.groups)-1], j), skill
	}
	// With fewer skills than workers, sharing the work matters more than sharing the reads.
	if len(b.groups) < parallel.Workers() {
		b.groups = slices.Collect(slices.Chunk(b.jobs, 1))
	}
	return b
}

func (b *batch) run(journal string) error {
	if err := b.prepareFolders(); err != nil {
		return err
	}
	parallel.EachOn(len(b.groups), func(worker, i int) {
		s := stager{batch: b, worker: strconv.Itoa(worker)}
		for _, j := range b.groups[i] {
			j.err = s.stage(j)
			b.progress()
		}
	})
	staged := slices.DeleteFunc(slices.Clone(b.jobs), func(j *job) bool { return j.err != nil })
	swaps := make([]*swap, len(staged))
	for i, j := range staged {
		swaps[i] = &j.swap
	}
	if err := writeJournal(journal, swaps); err != nil {
		return err
	}
	if slices.ContainsFunc(swaps, func(s *swap) bool { return s.Had }) {
		if _, err := writeNew(filepath.Join(b.tx.run.dir, swappingFile), nil, 0o600); err != nil {
			return err
		}
	}
	dropHastyProofs(staged)
	b.publish()
	err := b.settle(journal, staged)
	if err == nil {
		b.vouch(staged)
	}
	return err
}

// settle corrects the journal for the jobs that failed, and closes it.
func (b *batch) settle(journal string, staged []*job) error {
	swaps, made := make([]*swap, 0, len(staged)), make([]bool, 0, len(staged))
	corrected := false
	for _, j := range staged {
		if j.stuck {
			j.Backup, j.Carried, corrected = b.lastingBackup(j), nil, true
			j.err = fault.At(j.Path, 0, "changed while skills-manager was replacing it").Next("if your edit is missing, it is in %s", j.Backup)
		}
		if j.err != nil && !j.Had {
			// Nothing was taken from the path, so what stands there now is not ours.
			corrected = true
			continue
		}
		swaps, made = append(swaps, &j.swap), append(made, j.made)
	}
	if corrected {
		if err := writeJournal(journal, swaps); err != nil {
			return err
		}
	}
	return settle(b.tx.stateDir, b.tx.run, journal, swaps, made, b.record)
}

// publish makes the swaps: first those that give a tool something, then the
// removals, so that a skill that moves is never out of a tool's sight.
func (b *batch) publish() {
	for _, dir := range slices.Sorted(maps.Keys(b.stages)) {
		b.stages[dir].publishWhole(dir)
	}
	stranded := map[string]bool{}
	for _, removals := range []bool{false, true} {
		parallel.Each(len(b.groups), func(i int) {
			for _, j := range b.groups[i] {
				if j.err != nil || j.removes() != removals {
					continue
				}
				if j.made {
					b.progress()
					continue
				}
				if removals && slices.ContainsFunc(j.changes, func(c *Change) bool { return strands(c, stranded) }) {
					j.err = fault.At(j.Path, 0, "kept, because the copy that replaces it could not be written")
					continue
				}
				j.err = j.publish(b.hashing(j))
				j.made = j.err == nil
				b.progress()
			}
		})
		for _, j := range b.jobs {
			for _, c := range j.changes {
				if j.err != nil && c.After != nil {
					for _, tool := range c.After.Tools {
						stranded[c.After.Skill+" "+tool] = true
					}
				}
			}
		}
	}
}

func strands(c *Change, stranded map[string]bool) bool {
	return c.Before != nil && slices.ContainsFunc(c.Before.Tools, func(tool string) bool { return stranded[c.Before.Skill+" "+tool] })
}

func (b *batch) progress() {
	if b.tx.Progress != nil {
		b.tx.Progress(int(b.done.Add(1))/2, len(b.jobs))
	}
}

func (b *batch) hashing(j *job) tree.Hashing {
	if j.changes[0].Tracked() {
		return b.record.Hashing()
	}
	return tree.Exact
}

// prepareFolders makes the folders that the changes need, and a staging folder on each one's file system.
func (b *batch) prepareFolders() (err error) {
	if b.ledger, err = LoadLedger(b.tx.stateDir); err != nil {
		return err
	}
	known := len(b.ledger.Created)
	scanned, jobs := map[string]bool{}, map[string][]*job{}
	for _, j := range b.jobs {
		if !j.touchesDisk() {
			continue
		}
		kind := j.changes[0].Item().Kind
		dir := filepath.Dir(j.Path)
		if _, seen := scanned[dir]; !seen {
			b.noteMissing(dir)
		}
		jobs[dir] = append(jobs[dir], j)
		scanned[dir] = scanned[dir] || kind == Folder || kind == Link || kind == File && j.changes[0].Tracked()
		if kind.IsPart() && !tree.Exists(j.Path) {
			b.ledger.addCreated(j.Path)
		}
	}
	recordDir := filepath.Dir(b.record.RecordPath)
	b.noteMissing(recordDir)
	// The ledger comes first: a folder that it does not list would pass for an installed tool.
	if len(b.ledger.Created) > known {
		if err := b.ledger.save(); err != nil {
			return err
		}
	}
	if b.record.Project && !tree.Exists(recordDir) {
		if err := mkdirAll(recordDir, 0o755); err != nil {
			return err
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(scanned)) {
		staging, whole := b.stageAsWhole(dir, jobs[dir])
		if !whole {
			staging = b.stageFor(dir, scanned[dir])
		}
		b.stages[dir] = staging
	}
	return nil
}

func (b *batch) noteMissing(dir string) {
	for ; !tree.Exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		b.ledger.addCreated(dir)
	}
}

// stageFor picks where to stage for a folder: in the history if a rename can
// get from there, else beside a folder that tools scan, else in it,
// hidden and three deep.
func (b *batch) stageFor(dir string, scanned bool) stage {
	run := b.tx.run
	if !tree.Exists(dir) {
		if err := mkdirAll(dir, 0o755); err != nil {
			return stage{err: err}
		}
	}
	name := stagingPrefix + strconv.FormatInt(run.Time.UnixNano(), 36)
	candidates := []string{run.stageDir(), filepath.Join(filepath.Dir(dir), name), filepath.Join(dir, name)}
	if !scanned {
		candidates = slices.Delete(candidates, 1, 2)
	}
	var problem error
	for _, candidate := range candidates {
		if !canRename(filepath.Dir(candidate), dir) {
			continue
		}
		if candidate != run.stageDir() && !slices.Contains(run.Stages, candidate) {
			run.Stages = append(run.Stages, candidate)
			if err := run.save(); err != nil {
				return stage{err: err}
			}
		}
		if problem = makeStage(candidate); problem == nil {
			return stage{dir: candidate}
		}
	}
	return stage{err: cmp.Or(problem, errors.New("not a folder that can be written"))}
}

// makeStage gives each worker a folder of its own, since they would queue for a shared one.
func makeStage(dir string) error {
	for worker := range parallel.Workers() {
		if path := filepath.Join(dir, strconv.Itoa(worker)); !tree.Exists(path) {
			if err := mkdirAll(path, 0o700); err != nil {
				return err
			}
		}
	}
	return nil
}

// lastingBackup is where to keep what a job replaces if that is the user's.
func (b *batch) lastingBackup(j *job) string {
	return filepath.Join(b.tx.run.backupDir(b.tx.stateDir), b.slotName(j), filepath.Base(j.Path))
}

func (b *batch) slotName(j *job) string { return fmt.Sprintf("%d-%d", b.tx.batches, j.number) }
