package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Interrupted reports whether a killed command has left work for the next writer.
func Interrupted(stateDir string) bool {
	dirs, _ := runDirs(stateDir)
	return len(dirs) > 0 && unfinished(dirs[len(dirs)-1])
}

func unfinished(dir string) bool {
	entries, _ := os.ReadDir(dir)
	has := func(suffix string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return strings.HasSuffix(e.Name(), suffix) })
	}
	return has(openFile) || has(pendingSuffix) || !has(runFile)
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
	if marker := filepath.Join(run.dir, swappingFile); len(pending) == 0 && tree.Exists(marker) {
		return damagedRun(marker, errors.New("the journal of an interrupted command is missing"))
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
		if err := settle(tx.stateDir, run, journal, swaps, nil, record); err != nil {
			return err
		}
	}
	if run.Version != 0 {
		sweepTemporaries(run.Scope.RecordPath)
		sweepTemporaries(filepath.Join(tx.stateDir, ledgerFile))
	}
	return finish(tx.stateDir, run)
}

// settle makes the record, the ledger and the journal agree with the disk. made
// marks the swaps that are known to have happened; the others are looked into.
func settle(stateDir string, run *Run, journal string, swaps []*swap, made []bool, record *Record) error {
	if made == nil {
		made = make([]bool, len(swaps))
	}
	errs := make([]error, len(swaps))
	parallel.Each(len(swaps), func(i int) {
		if !made[i] {
			// Undo deletes the run's own backups, once it has put them back.
			made[i], errs[i] = swaps[i].happened(run.backupDir(stateDir) + "-rescued")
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
	if slices.ContainsFunc(swaps, func(s *swap) bool { return s.Had }) {
		if err := removeFile(filepath.Join(run.dir, swappingFile)); err != nil {
			return err
		}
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
		if isFolder(path) {
			// A folder that is in use, in any of the ways that systems say so, stays. A failing disk is an error.
			if err := removeFolder(path); errors.Is(err, syscall.EIO) || errors.Is(err, syscall.ENOSPC) {
				return &fs.PathError{Op: "remove", Path: path, Err: err}
			}
		}
		if tree.Exists(path) {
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
