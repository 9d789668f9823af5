package disk

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	historyDir = "history"
	backupsDir = "backups"
	// replacedDir holds, in a run, the copies of ours that it replaced.
	replacedDir = "old"
	// HistoryLength is how many commands can be undone.
	HistoryLength = 50

	runVersion = 1
	runFile    = "run.json"
	// A journal is pending until the record agrees with it.
	pendingSuffix = ".pending"
	doneSuffix    = ".done"
	// openFile marks a run whose process has not finished with it.
	openFile = "open"
	// swappingFile marks a run whose staging folders may hold what it replaced, so that a lost journal cannot have them cleared.
	swappingFile = "swapping"
)

// Run is one command in the history: a folder with a journal for each batch of changes, and what they replaced.
type Run struct {
	Version int       `json:"version"`
	Command string    `json:"command"`
	Time    time.Time `json:"time"`
	Scope   Scope     `json:"scope"`
	// Final says why the command cannot be undone.
	Final string `json:"final,omitempty"`
	// Transient is true for a run that leaves the history when it ends, such as that of an undo.
	Transient bool `json:"transient,omitempty"`
	// Stages lists the staging folders on other file systems.
	Stages []string `json:"stages,omitempty"`

	dir string
}

func damagedRun(path string, cause error) error {
	return fault.At(path, 0, "the undo history is damaged: %w", cause).
		Next("%s", runRemedy(filepath.Dir(path)))
}

func runRemedy(dir string) string {
	return "move " + dir + " away and run `skills-manager apply`; what that command replaced is in that folder, or in a " + stagingPrefix + "* folder of the tool"
}

// runDirs lists the history, oldest first.
func runDirs(stateDir string) ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(stateDir, historyDir))
	if err != nil && !isAbsent(err) {
		return nil, fault.From(err)
	}
	var dirs []string
	for _, entry := range entries {
		if _, err := strconv.Atoi(entry.Name()); err == nil {
			dirs = append(dirs, filepath.Join(stateDir, historyDir, entry.Name()))
		}
	}
	return dirs, nil
}

func nextRunDir(stateDir string, dirs []string) string {
	last := 0
	if len(dirs) > 0 {
		last, _ = strconv.Atoi(filepath.Base(dirs[len(dirs)-1]))
	}
	return filepath.Join(stateDir, historyDir, fmt.Sprintf("%09d", last+1))
}

// loadRun reads a run. One that was killed before it said anything has version 0.
func loadRun(dir string) (*Run, error) {
	run := &Run{dir: dir}
	return run, LoadJSON(filepath.Join(dir, runFile), runVersion, run, runRemedy(dir))
}

func (r *Run) save() error { return SaveJSON(filepath.Join(r.dir, runFile), r) }

// journals lists the run's journals in one state, oldest first.
func (r *Run) journals(suffix string) ([]string, error) {
	entries, err := os.ReadDir(r.dir)
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), suffix) {
			paths = append(paths, filepath.Join(r.dir, entry.Name()))
		}
	}
	return paths, err
}

func (r *Run) stageDir() string { return filepath.Join(r.dir, "stage") }

// backupDir holds what the run replaced that was not ours. It never expires.
func (r *Run) backupDir(stateDir string) string {
	return filepath.Join(stateDir, backupsDir, r.Time.Format("2006-01-02-150405.000000"))
}

// clearStages deletes the staging folders. No journal may be pending.
func (r *Run) clearStages() error {
	errs := []error{removeAll(r.stageDir())}
	for _, dir := range r.Stages {
		if strings.HasPrefix(filepath.Base(dir), stagingPrefix) {
			errs = append(errs, removeAll(dir))
		}
	}
	return errors.Join(errs...)
}

// discard takes a run out of the history in one step, then deletes it.
func discard(dir string) error {
	trash := filepath.Join(filepath.Dir(dir), "trash")
	if tree.Exists(trash) {
		if err := removeAll(trash); err != nil {
			return err
		}
	}
	if err := rename(dir, trash); err != nil {
		return err
	}
	emptyQuickly(filepath.Join(trash, replacedDir))
	_ = removeAll(trash) // The next discard tries again.
	return nil
}

// emptyQuickly deletes what it can of a folder, many entries at once: deleting waits on the disk, not the processor.
func emptyQuickly(dir string) {
	const deleters = 32
	entries, _ := os.ReadDir(dir)
	parallel.EachAmong(deleters, len(entries), func(_, i int) { _ = os.RemoveAll(filepath.Join(dir, entries[i].Name())) })
}

// LastRun returns the command that undo would reverse, or nil. With a root, only that scope's commands count.
func LastRun(stateDir, root string) (*Run, error) {
	dirs, err := runDirs(stateDir)
	if err != nil {
		return nil, err
	}
	for _, dir := range slices.Backward(dirs) {
		run, err := loadRun(dir)
		if err != nil {
			return nil, err
		}
		if run.Version != 0 && !run.Transient && (root == "" || run.Scope.Root == root) {
			return run, nil
		}
	}
	return nil, nil
}
