package disk

import (
	"cmp"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/tree"
)

// Action is what a change does.
type Action string

// The actions.
const (
	// Keep does nothing.
	Keep Action = "keep"
	// Create writes where nothing is.
	Create Action = "create"
	// Update replaces what is there.
	Update Action = "update"
	Remove Action = "remove"
	// Adopt takes over something that already equals what is wanted.
	Adopt Action = "adopt"
	// Note changes only the record.
	Note Action = "record"
	// Conflict is a change that would destroy something that is not ours. It is never carried out.
	Conflict Action = "conflict"
)

// Change is one step of a plan.
type Change struct {
	Action Action
	Key
	// Before is the recorded item and After the one to record. Either may be nil.
	Before, After *Item
	// Reason says what stands in the way, or what drifted.
	Reason string
	// Force replaces whatever is there, and keeps it as a backup.
	Force bool
	// Err and Backup are filled in when the change is run.
	Err    error
	Backup string

	// raw is set when what is on disk is not what the record says: in libraries, and when restoring.
	raw *raw
}

type raw struct {
	// expect must be there, and put takes its place.
	expect, put *Item
	// from is a backup to copy, apart from the paths in skip.
	from string
	skip []string
	// original marks what was there before us as put aside (+1) or given back (-1).
	original int
	// ledgerBackup is the backup that the ledger lists for it, if it is not the one this change makes.
	ledgerBackup string
	// late makes the change wait for those that clear its place.
	late bool
	// partKind is set for a part of a shared file.
	partKind Kind
	// precious marks what is replaced as the user's own.
	precious bool
}

// Expected is what the change takes to be on disk.
func (c *Change) Expected() *Item {
	if c.raw != nil {
		return c.raw.expect
	}
	return c.Before
}

// Placed is what the change leaves on disk.
func (c *Change) Placed() *Item {
	if c.raw != nil {
		return c.raw.put
	}
	return c.After
}

// Item describes the change: the wanted item, else the one that goes.
func (c *Change) Item() *Item {
	if it := cmp.Or(c.After, c.Before, c.Placed(), c.Expected()); it != nil {
		return it
	}
	// Only the ledger changes.
	return &Item{Key: c.Key, Kind: c.raw.partKind, Content: NewContent(nil)}
}

// Restores reports whether the change puts back a backup.
func (c *Change) Restores() bool { return c.raw != nil && c.raw.from != "" && c.raw.put != nil }

// Tracked reports whether the change concerns the record, and so a tool.
func (c *Change) Tracked() bool { return c.Before != nil || c.After != nil }

// Forced turns a conflict into the change that overrides it.
func (c Change) Forced() Change {
	c.Action, c.Force = Update, true
	if c.Placed() == nil {
		c.Action = Remove
	}
	return c
}

func untracked(path string, kind Kind, expect, put *Content) Change {
	c := Change{Action: Update, Key: Key{Path: path}, raw: &raw{precious: true}}
	if expect != nil {
		c.raw.expect = &Item{Key: c.Key, Kind: kind, Content: expect}
	} else {
		c.Action = Create
	}
	if put != nil {
		c.raw.put = &Item{Key: c.Key, Kind: kind, Content: put}
	} else {
		c.Action = Remove
	}
	return c
}

// WriteFile changes a file of a library or of the settings. It fails if the file
// no longer holds old. A nil old creates it and a nil data deletes it.
// Its mode and a link to it stay.
func WriteFile(path string, old, data []byte) Change {
	path = tree.Real(path)
	mode := tree.File{Mode: 0o644}
	if info, err := tree.Stat(path); err == nil {
		mode.Mode = info.Mode.Perm()
	}
	content := func(data []byte) *Content {
		if data == nil {
			return nil
		}
		return NewContent(tree.Tree{mode.WithData(data)})
	}
	return untracked(path, File, content(old), content(data))
}

// WriteScript is WriteFile for a file that must be executable.
func WriteScript(path string, old, data []byte) Change {
	c := WriteFile(path, old, data)
	c.raw.put.Content = NewContent(tree.Tree{tree.File{Mode: 0o755}.WithData(data)})
	return c
}

// PutFolder changes a folder of a library from one loaded tree to another. It
// fails if a file of old was edited meanwhile. A nil old creates the folder.
// Files in neither tree stay.
func PutFolder(path string, old, files tree.Tree) Change {
	var expect *Content
	if old != nil {
		expect = NewContent(old)
	}
	return untracked(tree.Real(path), Folder, expect, NewContent(files))
}

// Discard moves whatever is at a path, a link itself included, into the backups.
func Discard(path string) Change {
	path = filepath.Join(tree.Real(filepath.Dir(path)), filepath.Base(path))
	c := untracked(path, Folder, NewContent(nil), nil)
	c.Force = true
	return c
}

// TakeOver is Discard for something in a tool's folder that `remove --all` gives back.
func TakeOver(path string) Change {
	c := Discard(path)
	c.raw.original = +1
	return c
}

// Replaceable marks a change to a file of our own making, whose old content may expire with the history.
func (c Change) Replaceable() Change {
	c.raw.precious = false
	return c
}
