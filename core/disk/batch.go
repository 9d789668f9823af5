package disk

import (
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

// batch is some changes on their way to the disk.
type batch struct {
	tx     *Tx
	record *Record
	ledger *Ledger
	jobs   []*job
	// groups holds the jobs of each skill, which share their source files.
	groups [][]*job
	// folders holds the jobs of each destination folder.
	folders map[string][]*job
	// stages maps a destination's folder to where its content is staged.
	stages map[string]stage
	done   atomic.Int64
}

func newBatch(tx *Tx, record *Record, changes []Change, late bool) *batch {
	b := &batch{tx: tx, record: record, folders: map[string][]*job{}, stages: map[string]stage{}}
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
		j.folder = filepath.Dir(j.Path)
		b.jobs, b.folders[j.folder] = append(b.jobs, j), append(b.folders[j.folder], j)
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
	parallel.EachAmong(parallel.Writers(), len(b.groups), func(worker, i int) {
		s := stager{batch: b, lane: strconv.Itoa(worker % b.lanes()), buffer: tree.BorrowBuffer()}
		defer s.buffer.Return()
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
	var beside parallel.Group
	defer beside.Wait()
	if work := b.tx.Beside.Swapping; work != nil {
		beside.Go(work)
	}
	b.publish()
	if work := b.tx.Beside.Recording; work != nil {
		beside.Go(func() { work(b.proofs()) })
	}
	return b.settle(journal, staged)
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

// lastingBackup is where to keep what a job replaces if that is the user's.
func (b *batch) lastingBackup(j *job) string {
	return filepath.Join(b.tx.run.backupDir(b.tx.stateDir), b.slotName(j), filepath.Base(j.Path))
}

func (b *batch) slotName(j *job) string {
	return strconv.Itoa(b.tx.batches) + "-" + strconv.Itoa(j.number)
}
