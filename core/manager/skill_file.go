package manager

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// MaxEditBytes is the largest file that is opened as text.
const MaxEditBytes = 2 << 20

// SkillFile is one file of a skill, which need not be a readable skill.
type SkillFile struct {
	Skill SkillInfo
	// Files lists all of the skill's files, and Name is the one that was opened.
	Files tree.Tree
	Name  string
	// Text has Unix line endings. Unopened says why there is none.
	Text, Unopened string
	// Digest identifies the bytes that Text was read from. See FileEdit.Base.
	Digest string

	entry *library.Entry
	data  []byte
}

// FileEdit is new text for a file of a skill.
type FileEdit struct {
	Skill, File, Text string
	// Base is the Digest of the file as it was when the editing began.
	Base string
}

// ChangedOnDisk is the error of a save that would overwrite somebody else's change.
type ChangedOnDisk struct {
	Path string
	// Diff leads from the file on disk to the text that was not saved.
	Diff string
}

func (e *ChangedOnDisk) Error() string { return e.Path + " has changed since it was opened" }

// OpenSkillFile reads a file of a skill. Without a name it is the one with the instructions, or with the fault.
func (m *Manager) OpenSkillFile(name, file string) (*SkillFile, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	return w.openSkillFile(name, file)
}

func (w *workspace) openSkillFile(name, file string) (*SkillFile, error) {
	e, err := w.findSkill(name)
	if err != nil {
		return nil, err
	}
	files, err := filesOf(e.Library, e.ID)
	if err != nil || len(files) == 0 {
		return nil, cmp.Or(e.Err, err, fs.ErrNotExist)
	}
	f, found := files.Find(cmp.Or(file, firstFile(e, files)))
	if !found {
		return nil, fault.At(e.Location(), 0, "has no file %q", file)
	}
	opened := &SkillFile{Skill: infoOf(e), Files: files, Name: f.Path, entry: e}
	if f.Size > MaxEditBytes {
		opened.Unopened = "larger than the limit of 2 MiB"
		return opened, nil
	}
	if opened.data, err = f.Bytes(); err != nil {
		return nil, fault.From(err)
	}
	opened.Digest = tree.Exact.Bytes(opened.data).String()
	// An editor would not give these back as they were.
	if content := text.LF(text.Decode(opened.data)); !utf8.ValidString(content) || strings.ContainsAny(content, "\x00\r") {
		opened.Unopened = "not plain Unicode text"
	} else {
		opened.Text = content
	}
	return opened, nil
}

// firstFile names the file with a skill's instructions or, if the skill does not read, with its fault.
func firstFile(e *library.Entry, files tree.Tree) string {
	loaded, err := e.Load()
	if err == nil {
		return loaded.BodyFile
	}
	faulty := slices.IndexFunc(files, func(f tree.File) bool { return skill.PathOf(e.Path, f.Path) == fault.From(err).Path })
	return files[max(faulty, 0)].Path
}

// encode gives edited text the file's own line endings and byte-order mark.
func (f *SkillFile) encode(edited string) []byte {
	edited = strings.ReplaceAll(text.LF(edited), "\n", text.EOL(text.Decode(f.data)))
	if strings.HasPrefix(string(f.data), "\ufeff") {
		edited = "\ufeff" + edited
	}
	return []byte(edited)
}

// edited returns the skill's files with new text in the opened one.
func (f *SkillFile) edited(content string) (tree.Tree, error) {
	switch {
	case f.Unopened != "":
		return nil, fault.At(f.Name, 0, "is %s", f.Unopened)
	case len(content) > MaxEditBytes:
		return nil, fault.At(f.Name, 0, "the text is larger than the limit of 2 MiB")
	}
	old, _ := f.Files.Find(f.Name)
	return f.Files.With(old.WithData(f.encode(content))), nil
}

// CheckEdit validates a skill as it would be with an edit. Findings name its files as ID/FILE.
// Stale is true if the file has changed since it was opened.
func (m *Manager) CheckEdit(edit FileEdit) (report check.Report, stale bool, err error) {
	w, err := m.load()
	if err != nil {
		return report, false, err
	}
	f, err := w.openSkillFile(edit.Skill, edit.File)
	if err != nil {
		return report, false, err
	}
	files, err := f.edited(edit.Text)
	if err != nil {
		return report, false, err
	}
	return w.newChecker().Skills(check.FromFiles(f.Skill.ID, f.Skill.ID, files)), f.Digest != edit.Base, nil
}

// SaveSkillFile writes an edit and returns the Base for the next one. If the file has changed since it was
// opened, the error is a *ChangedOnDisk. A bundled skill is copied to the top library with the edit in it.
func (m *Manager) SaveSkillFile(edit FileEdit) (base string, outcome *Outcome, err error) {
	outcome, err = m.write("edit "+edit.Skill, Mode{}, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		f, err := w.openSkillFile(edit.Skill, edit.File)
		if err != nil {
			return err
		}
		files, err := f.edited(edit.Text)
		e, edited := f.entry, text.LF(edit.Text)
		path := skill.PathOf(e.Location(), f.Name)
		switch base = f.Digest; {
		case err != nil || edited == f.Text:
			return err
		case f.Digest != edit.Base:
			return &ChangedOnDisk{Path: path, Diff: diff.Unified("on disk", "yours", []byte(f.Text), []byte(edited))}
		}
		saved, _ := files.Find(f.Name)
		if base = saved.Digest.String(); e.Library.Layer != library.Bundled {
			// To WriteFile, nil means that there is no file.
			return s.edit(disk.WriteFile(path, append([]byte{}, f.data...), append([]byte{}, saved.Data...)))
		}
		top, err := w.writable("")
		if err != nil {
			return err
		}
		if files, err = files.Load(tree.Exact); err != nil {
			return err
		}
		return s.edit(disk.PutFolder(top.SkillPath(e.ID), nil, files))
	})
	return base, outcome, err
}
