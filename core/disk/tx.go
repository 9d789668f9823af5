package disk

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/skills-manager/skills-manager/core/fault"
)

// Tx is one command's turn at writing. All that it changes is one step for undo.
//
// A batch of changes is staged out of every tool's sight, written to a journal,
// swapped into place and then recorded. Whoever takes the lock next settles a
// journal that was left pending, so a kill at any moment loses nothing.
type Tx struct {
	// Progress, if set, is told of each finished part of a batch.
	Progress func(done, total int)
	Beside   Beside

	stateDir string
	lock     *lock
	run      *Run
	batches  int
	// broken is why the bookkeeping stopped. Nothing more is done until the next command has completed it.
	broken error
}

// Beside is work for the times when a batch keeps only one processor busy. Either function may be nil.
type Beside struct {
	Swapping func()
	// Recording is given a proof of each copy that was made.
	Recording func([]Proof)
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

// open gives the command its place in the history, at its first change.
func (tx *Tx) open() error {
	if tx.broken == nil && tx.run.dir == "" {
		tx.broken = tx.start()
	}
	return tx.broken
}

func (tx *Tx) start() error {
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
	_ = tx.runBatch(newBatch(tx, record, changes, false)) // It stays in tx.broken.
	return tx.runLate(record, changes)
}

func (tx *Tx) runBatch(b *batch) error {
	if len(b.jobs) == 0 {
		return tx.broken
	}
	err := tx.open()
	if err == nil {
		tx.batches++
		err = b.run(filepath.Join(tx.run.dir, fmt.Sprintf("%04d%s", tx.batches, pendingSuffix)))
	}
	if err != nil {
		problem := fault.From(err)
		problem.Hint = cmp.Or(problem.Hint, "fix that and run the command again; it completes what is left")
		tx.broken = problem
	}
	for _, j := range b.jobs {
		if !j.made && j.err == nil {
			j.err = err
		}
		j.report()
	}
	return tx.broken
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
