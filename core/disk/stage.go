package disk

import (
	"io"
	"path"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// stager builds the new content of one skill's jobs.
type stager struct {
	*batch
	lane string
	// sources holds what had to be read again, so that all copies share one read.
	sources map[string][]byte
	held    int
	// buffer holds the first of them.
	buffer *tree.Buffer
}

const maxHeldBytes = 8 << 20

func (s *stager) stage(j *job) error {
	var err error
	switch c := j.changes[0]; {
	case !utf8.ValidString(j.Path) || !utf8.ValidString(s.tx.stateDir):
		return fault.At(j.Path, 0, "the path is not valid UTF-8, which the undo history cannot hold").Next("rename the folder")
	case !j.touchesDisk():
	case s.stages[j.folder].err != nil:
		return s.stages[j.folder].err
	case c.Item().Kind.IsPart():
		err = s.stageShared(j)
	default:
		err = s.stageWhole(j, c)
	}
	if err != nil {
		return err
	}
	return s.describe(j)
}

func (s *stager) slot(j *job) string {
	staging := s.stages[j.folder]
	if staging.whole != nil {
		return staging.dir + string(filepath.Separator) + filepath.Base(j.Path)
	}
	// The name tells a person what this is, and no tool takes its ending for a rule's. ext4 also finds long names sooner.
	name := s.slotName(j) + "-" + text.Cut(filepath.Base(j.Path), 40) + ".slot"
	return staging.dir + string(filepath.Separator) + s.lane + string(filepath.Separator) + name
}

// describe completes a job's journal entry.
func (s *stager) describe(j *job) error {
	adopts := slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Action == Adopt })
	j.precious = adopts || j.Had && slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Force || c.raw != nil && c.raw.precious })
	switch {
	case j.precious:
		j.Backup = s.lastingBackup(j)
	case j.Had:
		j.Backup = filepath.Join(s.tx.run.dir, replacedDir, s.slotName(j))
	}
	if adopts && !j.Had {
		if err := s.keepAdopted(j); err != nil {
			return err
		}
	}
	// A folder that was never ours may hold some of the wanted files. They become ours, so they are adopted too.
	adoptsSome := j.found != nil && j.found.Kind == Folder && len(j.found.Files) > 0 && j.changes[0].raw == nil && j.changes[0].Before == nil
	if adoptsSome {
		if err := keepCopy(j.Path, s.lastingBackup(j), namesOf(j.Carried)); err != nil {
			return err
		}
	}
	if j.Had && j.Puts {
		info, err := tree.Lstat(j.Slot)
		if err != nil {
			return err
		}
		j.Inode = info.Inode
	}
	for _, c := range j.changes {
		p := part{Part: c.Part, Before: refOf(c.Before), After: refOf(c.After)}
		if kind := c.Item().Kind; kind.IsPart() {
			p.Kind = kind
		}
		if c.raw != nil {
			p.Raw, p.Placed = true, refOf(c.raw.put)
		}
		switch {
		case c.raw != nil && c.raw.original < 0:
			p.Original, p.Returned = c.raw.ledgerBackup, true
		case c.raw != nil && c.raw.original > 0 && c.raw.ledgerBackup != "":
			p.Original = c.raw.ledgerBackup
		case adoptsSome:
			p.Original = s.lastingBackup(j)
		case c.Action == Adopt, c.raw == nil && c.Force && c.Before == nil, c.raw != nil && c.raw.original > 0:
			p.Original = j.Backup
		}
		j.Parts = append(j.Parts, p)
	}
	return nil
}

// keepAdopted copies what is adopted. Files that the user added stay theirs, so they need no backup.
func (s *stager) keepAdopted(j *job) error {
	adopted := j.changes[0].Item()
	if adopted.Kind.IsPart() {
		return keepCopy(j.Path, j.Backup, nil)
	}
	found, err := look(j.Path, s.hashing(j), adopted)
	if err != nil {
		return err
	}
	if !found.Holds(adopted) {
		return changedMeanwhile(j.Path)
	}
	return keepCopy(j.Path, j.Backup, namesOf(found.Extras))
}

// stageWhole stages a folder, file or link, after checking once more that nothing of the user's is in the way.
func (s *stager) stageWhole(j *job, c *Change) (err error) {
	expect, put := c.Expected(), c.Placed()
	var found State
	if c.Action != Create {
		if found, err = look(j.Path, s.hashing(j), expect, put); err != nil {
			return err
		}
	}
	if !c.Force {
		if obstacle(found, expect, put) != "" {
			return changedMeanwhile(j.Path)
		}
		if found.Kind != Absent {
			j.found = &found
		}
	}
	// Forcing over something that was never ours replaces all of it.
	succeeds := found.Kind == Folder && (!c.Force || expect.kind() == Folder && len(expect.Files) > 0)
	if succeeds {
		j.Carried = slices.DeleteFunc(slices.Clone(found.Extras), func(extra string) bool { return collides(extra, put) })
	}
	j.Had, j.Puts = found.Kind != Absent, put != nil || len(j.Carried) > 0
	if !j.Had && (put == nil || put.Kind == Link && !c.Restores()) {
		return nil
	}
	j.Slot = s.slot(j)
	switch {
	case c.Restores():
		err = clone(c.raw.from, j.Slot, namesOf(c.raw.skip, j.Carried))
	case put.kind() == Link:
		err = symlink(string(put.Files[0].Data), j.Slot)
	case put.kind() == File && j.Had && !c.Tracked():
		err = writeDurably(j.Slot, put.Files[0].Data, put.Files[0].Mode)
	case put.kind() == File:
		_, err = s.write(j.Slot, put.Files[0], j)
	case j.Puts:
		if err = s.writeFolder(j, put); succeeds && found.mode != 0o755 {
			setMode(j.Slot, found.mode|0o700)
		}
	}
	if err != nil {
		return err
	}
	return carry(j.Path, j.Slot, j.Carried)
}

func (s *stager) writeFolder(j *job, it *Item) error {
	if err := mkdir(j.Slot, 0o755); err != nil {
		return err
	}
	made := map[string]bool{".": true}
	var makeParents func(dir string) error
	makeParents = func(dir string) error {
		if made[dir] {
			return nil
		}
		made[dir] = true
		if err := makeParents(path.Dir(dir)); err != nil {
			return err
		}
		return mkdir(j.Slot+string(filepath.Separator)+filepath.FromSlash(dir), 0o755)
	}
	var stamp tree.Stamp
	for _, f := range it.files() {
		if !filepath.IsLocal(f.Path) {
			return fault.At(j.Path, 0, "the file name %q cannot be written here", f.Path).Next("rename it in the skill")
		}
		if err := makeParents(path.Dir(f.Path)); err != nil {
			return err
		}
		info, err := s.write(j.Slot+string(filepath.Separator)+filepath.FromSlash(f.Path), f, j)
		if err != nil {
			return err
		}
		stamp.Add(info)
	}
	j.stamp = stamp
	return nil
}

// write stages one file. Bytes that are read now must be those that were planned.
func (s *stager) write(target string, f tree.File, j *job) (tree.Info, error) {
	if f.InMemory() {
		return writeNew(target, f.Data, f.Mode.Perm())
	}
	if data, ok := s.sources[f.Source]; ok {
		return writeNew(target, data, f.Mode.Perm())
	}
	var loaded tree.File
	var err error
	if s.held+int(f.Size) <= maxHeldBytes {
		if loaded.Data, err = f.BytesIn(s.buffer[min(s.held, len(s.buffer)):]); err == nil {
			loaded.Digest = s.hashing(j).Bytes(loaded.Data)
		}
	} else {
		err = createWith(target, f.Mode.Perm(), false, func(out io.Writer) error {
			in, err := f.Open()
			if err != nil {
				return err
			}
			defer in.Close()
			loaded.Digest, err = s.hashing(j).Stream(io.TeeReader(in, out))
			return err
		})
	}
	switch {
	case err != nil:
		return tree.Info{}, err
	case loaded.Digest != f.Digest:
		return tree.Info{}, changedMeanwhile(f.Source)
	case loaded.Data == nil:
		return tree.Lstat(target)
	}
	if s.sources == nil {
		s.sources = map[string][]byte{}
	}
	s.sources[f.Source], s.held = loaded.Data, s.held+len(loaded.Data)
	return writeNew(target, loaded.Data, f.Mode.Perm())
}
