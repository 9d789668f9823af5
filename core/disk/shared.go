package disk

import (
	"cmp"
	"io/fs"
	"os"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

const maxSharedBytes = 64 << 20

// parts is the text of a file that we share with the user, seen as the parts that we may own.
type parts interface {
	get(part string) (text string, found bool)
	// with returns the file's text after setting some parts. An empty text removes one.
	with(changed map[string]string) (string, error)
}

type sharedFile struct {
	parts
	kind   Kind
	exists bool
	mode   fs.FileMode
	text   string
}

func readShared(path string, kind Kind) (*sharedFile, error) {
	file := &sharedFile{kind: kind, mode: 0o644}
	info, err := tree.Lstat(path)
	switch {
	case isAbsent(err):
	case err != nil:
		return nil, err
	case !info.Mode.IsRegular():
		return nil, fault.At(path, 0, "not a regular file").Next("move it away")
	case info.Size > maxSharedBytes:
		return nil, fault.At(path, 0, "larger than the limit of %d MiB for a shared file", maxSharedBytes>>20)
	default:
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file.exists, file.mode, file.text = true, info.Mode.Perm(), string(data)
	}
	if strings.Contains(file.text, "\x00") {
		return nil, fault.At(path, 0, "is UTF-16 or not text, which the tools that load it do not read").Next("save it as UTF-8")
	}
	if kind == Entry {
		file.parts, err = parseEntries(file.text)
	} else {
		file.parts, err = parseSections(file.text)
	}
	if err != nil {
		return nil, fault.In(path, err)
	}
	return file, nil
}

func (f *sharedFile) state(part string, hashing tree.Hashing) State {
	text, found := f.get(part)
	if !found {
		return State{}
	}
	return State{Kind: f.kind, Files: Single([]byte(text), hashing).Files}
}

// stageShared stages a shared file with our parts changed and every other byte as it is now.
func (s *stager) stageShared(j *job) error {
	hashing := s.hashing(j)
	file, err := readShared(j.Path, j.changes[0].Item().Kind)
	if err != nil {
		return err
	}
	changed, backup := map[string]string{}, ""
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
		if c.raw != nil {
			backup = cmp.Or(backup, c.raw.from)
		}
	}
	text, err := file.with(changed)
	if err != nil {
		return fault.In(j.Path, err)
	}
	// A project's files may have been created on another machine.
	j.Had, j.Puts = file.exists, text != "" || file.exists && !s.ledger.WeCreated(j.Path) && !s.record.Project
	mode := file.mode
	if old := file.predecessor(backup, changed); old != nil {
		if text, j.Puts = old.text, true; !file.exists {
			mode = old.mode
		}
	}
	if j.Slot = s.slot(j); file.exists {
		j.found = &State{Kind: File, Files: tree.Tree{{Mode: file.mode, Digest: hashing.Bytes([]byte(file.text))}}}
	}
	switch {
	case !j.Puts:
		return nil
	case file.exists || mode != file.mode:
		return writeDurably(j.Slot, []byte(text), mode)
	}
	_, err = writeNew(j.Slot, []byte(text), mode)
	return err
}

// predecessor returns a backup of the file if the two differ in nothing but the parts to be
// restored. Putting it back whole keeps the place that those had among the user's lines.
func (f *sharedFile) predecessor(backup string, restored map[string]string) *sharedFile {
	old, err := readShared(backup, f.kind)
	if err != nil || !old.exists {
		return nil
	}
	current := map[string]string{}
	for part, wanted := range restored {
		if old.part(part) != wanted {
			return nil
		}
		current[part] = f.part(part)
	}
	if text, err := old.with(current); err != nil || text != f.text {
		return nil
	}
	return old
}

// part returns the text of a part, or "".
func (f *sharedFile) part(name string) string {
	if text, found := f.get(name); found {
		return text
	}
	return ""
}
