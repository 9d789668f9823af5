package disk

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Tx is one command's turn at writing. All that it changes is one step for undo.
//
// A batch of changes is staged out of every tool's sight, written to a journal,
// swapped into place and then recorded. Whoever takes the lock next settles a
// journal that was left pending, so a kill at any moment loses nothing.
type Tx struct {
	// Proofs vouch for what was written.
	Proofs []Proof
	// Progress, if set, is told of each finished part of a batch.
	Progress func(done, total int)

	stateDir string
	lock     *lock
	run      *Run
	batches  int
}

// Begin takes the lock and finishes what a killed command left. Close the result.
func Begin(stateDir string, scope Scope, command string) (*Tx, error) {
	held, err := acquire(stateDir, command)
	if err != nil {
		return nil, err
	}
	tx := &Tx{stateDir: stateDir, lock: held, run: &Run{Version: runVersion, Command: command, Scope: scope}}
	if err := tx.recover(); err != nil {
		held.release()
		return nil, err
	}
	return tx, nil
}

// Interrupted reports whether a killed command has left work for the next writer.
func Interrupted(stateDir string) bool {
	dirs, _ := runDirs(stateDir)
	return len(dirs) > 0 && unfinished(dirs[len(dirs)-1])
}

func unfinished(dir string) bool {
	return exists(filepath.Join(dir, openFile)) || !exists(filepath.Join(dir, runFile))
}

func (tx *Tx) recover() error {
	dirs, err := runDirs(tx.stateDir)
	if err != nil || len(dirs) == 0 || !unfinished(dirs[len(dirs)-1]) {
		return err
	}
	run, err := loadRun(dirs[len(dirs)-1])
	if err != nil {
		return err
	}
	pending, err := run.journals(pendingSuffix)
	if err != nil {
		return err
	}
	for _, journal := range pending {
		if run.Version == 0 {
			return damagedRun(journal, errors.New(runFile+" is missing"))
		}
		swaps, err := readJournal(journal)
		if err != nil {
			return err
		}
		record, err := LoadRecord(run.Scope)
		if err != nil {
			return err
		}
		if err := settle(tx.stateDir, journal, swaps, nil, record); err != nil {
			return err
		}
	}
	if run.Version != 0 {
		sweepTemporaries(run.Scope.RecordPath)
	}
	return finish(tx.stateDir, run)
}

// settle makes the record, the ledger and the journal agree with the disk. made
// marks the swaps that are known to have happened; the others are looked into.
func settle(stateDir, journal string, swaps []*swap, made []bool, record *Record) error {
	if made == nil {
		made = make([]bool, len(swaps))
	}
	errs := make([]error, len(swaps))
	parallel.Each(len(swaps), func(i int) {
		if !made[i] {
			made[i], errs[i] = swaps[i].happened()
		}
		if made[i] {
			errs[i] = swaps[i].stow()
		}
	})
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	var done []*swap
	recorded := false
	for i, s := range swaps {
		if !made[i] {
			continue
		}
		done = append(done, s)
		for _, p := range s.Parts {
			record.replace(p.Before.get(), p.After.get())
			recorded = recorded || p.Before != nil || p.After != nil
		}
	}
	if recorded {
		if err := record.save(); err != nil {
			return err
		}
	}
	if err := noteOriginals(stateDir, record.Root, done); err != nil {
		return err
	}
	if len(done) == 0 {
		return removeFile(journal)
	}
	if len(done) < len(swaps) {
		if err := writeJournal(journal, done); err != nil {
			return err
		}
	}
	return rename(journal, strings.TrimSuffix(journal, pendingSuffix)+doneSuffix)
}

// noteOriginals keeps the first thing that was put aside at each place.
func noteOriginals(stateDir, root string, done []*swap) error {
	if !slices.ContainsFunc(done, func(s *swap) bool {
		return slices.ContainsFunc(s.Parts, func(p part) bool { return p.Original != "" })
	}) {
		return nil
	}
	ledger, err := LoadLedger(stateDir)
	if err != nil {
		return err
	}
	backups := map[Key]string{}
	for _, original := range ledger.Originals {
		backups[original.Key] = original.Backup
	}
	for _, s := range done {
		for _, p := range s.Parts {
			switch key := (Key{Path: s.Path, Part: p.Part}); {
			case p.Returned && backups[key] == p.Original:
				delete(backups, key)
			case !p.Returned && p.Original != "" && backups[key] == "":
				backups[key] = p.Original
				ledger.Originals = append(ledger.Originals, Original{Key: key, Kind: p.Kind, Root: root, Backup: p.Original})
			}
		}
	}
	ledger.Originals = slices.DeleteFunc(ledger.Originals, func(o Original) bool { return backups[o.Key] != o.Backup })
	return ledger.save()
}

// finish closes a run whose journals are all settled.
func finish(stateDir string, run *Run) error {
	if err := run.clearStages(); err != nil {
		return err
	}
	if err := pruneCreated(stateDir); err != nil {
		return err
	}
	done, err := run.journals(doneSuffix)
	if err != nil {
		return err
	}
	if run.Version == 0 || run.Transient || len(done) == 0 && run.Final == "" {
		return discard(run.dir)
	}
	if err := removeFile(filepath.Join(run.dir, openFile)); err != nil {
		return err
	}
	dirs, err := runDirs(stateDir)
	for ; err == nil && len(dirs) > HistoryLength; dirs = dirs[1:] {
		err = discard(dirs[0])
	}
	return err
}

// pruneCreated removes the folders that we made and that are empty again.
func pruneCreated(stateDir string) error {
	ledger, err := LoadLedger(stateDir)
	if err != nil {
		return err
	}
	var kept []string
	for _, path := range slices.Backward(ledger.Created) {
		if info, err := tree.Lstat(path); err == nil && info.Mode.IsDir() {
			_ = removeFile(path) // It fails unless the folder is empty.
		}
		if exists(path) {
			kept = append(kept, path)
		}
	}
	if len(kept) == len(ledger.Created) {
		return nil
	}
	slices.Reverse(kept)
	ledger.Created = kept
	return ledger.save()
}

// open gives the command its place in the history, at its first change.
func (tx *Tx) open() error {
	if tx.run.dir != "" {
		return nil
	}
	tx.lock.announce()
	dirs, err := runDirs(tx.stateDir)
	if err != nil {
		return err
	}
	dir := nextRunDir(tx.stateDir, dirs)
	if err := mkdirAll(dir, 0o700); err != nil {
		return err
	}
	tx.run.dir, tx.run.Time = dir, time.Now()
	if _, err := writeNew(filepath.Join(dir, openFile), nil, 0o600); err != nil {
		return err
	}
	return tx.run.save()
}

// Final marks the command as one that undo must not pass, with the reason to give.
func (tx *Tx) Final(reason string) error {
	tx.run.Final = reason
	if err := tx.open(); err != nil {
		return err
	}
	return tx.run.save()
}

// Transient keeps the command out of the history. Call it before the first change.
func (tx *Tx) Transient() { tx.run.Transient = true }

// Run carries out some changes and keeps the record in step. A change that
// fails gets its Err and stops no other. An error means that the bookkeeping
// failed; the next command completes it.
func (tx *Tx) Run(record *Record, changes []Change) error {
	b := newBatch(tx, record, changes)
	if len(b.jobs) == 0 {
		return nil
	}
	err := tx.open()
	if err == nil {
		tx.batches++
		err = b.run(filepath.Join(tx.run.dir, fmt.Sprintf("%04d%s", tx.batches, pendingSuffix)))
	}
	for _, j := range b.jobs {
		if !j.made && j.err == nil {
			j.err = err
		}
		j.report()
	}
	return err
}

// Close ends the command and releases the lock.
func (tx *Tx) Close() error {
	defer tx.lock.release()
	if tx.run.dir == "" {
		return nil
	}
	if pending, err := tx.run.journals(pendingSuffix); err != nil || len(pending) > 0 {
		return err
	}
	return finish(tx.stateDir, tx.run)
}
