package disk

import (
	"cmp"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

const stagingPrefix = ".skills-manager-staging-"

// stage is where the content for one destination folder is built.
type stage struct {
	dir string
	err error
	// whole holds the jobs that move into place together with dir.
	whole []*job
}

// prepareFolders makes the folders that the changes need, and a staging folder on each one's file system.
func (b *batch) prepareFolders() (err error) {
	if b.ledger, err = LoadLedger(b.tx.stateDir); err != nil {
		return err
	}
	known := len(b.ledger.Created)
	// scanned holds each folder that is written to, and whether tools look for skills in it.
	scanned := map[string]bool{}
	for _, j := range b.jobs {
		if !j.touchesDisk() {
			continue
		}
		kind := j.changes[0].Item().Kind
		if _, seen := scanned[j.folder]; !seen {
			b.noteMissing(j.folder)
		}
		scanned[j.folder] = scanned[j.folder] || kind == Folder || kind == Link || kind == File && j.changes[0].Tracked()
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
	if b.record.Project {
		if err := ensureFolder(recordDir, 0o755); err != nil {
			return err
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(scanned)) {
		staging, whole := b.stageAsWhole(dir, b.folders[dir])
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
	if err := ensureFolder(dir, 0o755); err != nil {
		return stage{err: err}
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
		if problem = b.makeStage(candidate); problem == nil {
			return stage{dir: candidate}
		}
	}
	return stage{err: cmp.Or(problem, errors.New("not a folder that can be written"))}
}

// lanes is how many folders a stage has. In a large batch each worker has its own, since they would queue for a shared one.
func (b *batch) lanes() int { return min(1+len(b.jobs)/64, parallel.Writers()) }

func (b *batch) makeStage(dir string) error {
	for lane := range b.lanes() {
		if err := ensureFolder(filepath.Join(dir, strconv.Itoa(lane)), 0o700); err != nil {
			return err
		}
	}
	return nil
}
