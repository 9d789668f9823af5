package disk

import (
	"io"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// stager builds the new content of one skill's jobs.
type stager struct {
	*batch
	worker string
	// sources holds what had to be read again, so that all copies share one read.
	sources map[string][]byte
	held    int
	newest  int64
}

const maxHeldBytes = 8 << 20

func (s *stager) stage(j *job) error {
	var err error
	switch c := j.changes[0]; {
	case !j.touchesDisk():
	case s.stages[filepath.Dir(j.Path)].err != nil:
		return s.stages[filepath.Dir(j.Path)].err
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
	return s.stages[filepath.Dir(j.Path)].dir + string(filepath.Separator) + s.worker + string(filepath.Separator) + s.slotName(j)
}

// describe completes a job's journal entry.
func (s *stager) describe(j *job) error {
	adopts := slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Action == Adopt })
	j.precious = adopts || j.Had && slices.ContainsFunc(j.changes, func(c *Change) bool { return c.Force || c.raw != nil && c.raw.precious })
	switch {
	case j.precious:
		j.Backup = filepath.Join(s.tx.run.backupDir(s.tx.stateDir), s.slotName(j), filepath.Base(j.Path))
	case j.Had:
		j.Backup = filepath.Join(s.tx.run.dir, "old", s.slotName(j))
	}
	if adopts && !j.Had {
		if err := keepCopy(j.Path, j.Backup); err != nil {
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
		case c.Action == Adopt, c.raw == nil && c.Force && c.Before == nil, c.raw != nil && c.raw.original > 0:
			p.Original = j.Backup
		}
		j.Parts = append(j.Parts, p)
	}
	return nil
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
	if found.Kind == Folder && (!c.Force || expect.kind() == Folder && len(expect.Files) > 0) {
		j.Carried = slices.DeleteFunc(slices.Clone(found.Extras), func(extra string) bool { return collides(extra, put) })
	}
	j.Had, j.Puts = found.Kind != Absent, put != nil || len(j.Carried) > 0
	if !j.Had && (put == nil || put.Kind == Link && !c.Restores()) {
		return nil
	}
	j.Slot = s.slot(j)
	switch {
	case c.Restores():
		skip := map[string]bool{}
		for _, name := range slices.Concat(c.raw.skip, j.Carried) {
			skip[name] = true
		}
		err = clone(c.raw.from, j.Slot, skip)
	case put.kind() == Link:
		err = symlink(string(put.Files[0].Data), j.Slot)
	case put.kind() == File:
		_, err = s.write(j.Slot, put.Files[0], j)
	case j.Puts:
		err = s.writeFolder(j, put)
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
	if it != nil && j.changes[0].Tracked() {
		j.proof, s.newest = proofOf(stamp, it.Content), max(s.newest, stamp.Newest)
	}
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
		if loaded.Data, err = f.Bytes(); err == nil {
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

// carry gives what a user added to a folder a place in its staged successor.
func carry(from, to string, extras []string) error {
	for _, extra := range extras {
		source, target := filepath.Join(from, extra), filepath.Join(to, extra)
		if err := mkdirAll(filepath.Dir(target), 0o755); err != nil {
			return err
		}
		if !strings.HasSuffix(extra, "/") {
			if err := share(source, target); err != nil {
				return err
			}
			continue
		}
		info, err := tree.Lstat(source)
		if err != nil {
			return err
		}
		if err := mkdirAll(target, info.Mode.Perm()|0o700); err != nil {
			return err
		}
	}
	return nil
}

// stageShared stages a shared file with our parts changed and every other byte as it is now.
func (s *stager) stageShared(j *job) error {
	hashing := s.hashing(j)
	file, err := readShared(j.Path, j.changes[0].Item().Kind)
	if err != nil {
		return err
	}
	changed := map[string]string{}
	for _, c := range j.changes {
		if c.Action == Note || c.Action == Adopt {
			continue
		}
		if !c.Force && obstacle(file.state(c.Part, hashing), c.Expected(), c.Placed()) != "" {
			return changedMeanwhile(j.Path)
		}
		if changed[c.Part] = ""; c.Placed() != nil {
			changed[c.Part] = string(c.Placed().Files[0].Data)
		}
	}
	text, err := file.with(changed)
	if err != nil {
		return fault.In(j.Path, err)
	}
	// A project's files may have been created on another machine.
	j.Had, j.Puts = file.exists, text != "" || file.exists && !s.ledger.WeCreated(j.Path) && !s.record.Project
	if j.Slot = s.slot(j); file.exists {
		old := tree.File{Mode: file.mode, Digest: hashing.Bytes([]byte(file.text))}
		j.found = &State{Kind: File, Files: tree.Tree{old}}
	}
	if !j.Puts {
		return nil
	}
	return createWith(j.Slot, file.mode, file.exists, func(out io.Writer) error {
		_, err := io.WriteString(out, text)
		return err
	})
}
