package disk

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

// swap is what happens to one path. It is written to the journal before it is
// done, with enough to tell afterwards whether it was, and to reverse it.
type swap struct {
	Path string `json:"path"`
	// Had is true when something is taken from the path, and Puts when something is put there.
	Had  bool `json:"had,omitempty"`
	Puts bool `json:"puts,omitempty"`
	// Slot is where the new content is staged, and where the old content lands.
	Slot string `json:"slot,omitempty"`
	// Inode tells the staged content from the old one after an exchange.
	Inode uint64 `json:"inode,omitempty"`
	// Backup is where the old content is kept.
	Backup string `json:"backup,omitempty"`
	// Carried is what the user had added to the folder, and keeps.
	Carried nameList `json:"carried,omitempty"`
	Parts   []part   `json:"parts"`
}

// part is one change within a swap. Only a shared file has several.
type part struct {
	Part string `json:"part,omitempty"`
	// Kind is set for a part of a shared file.
	Kind Kind `json:"kind,omitempty"`
	// Before and After are the record's; Placed is what went on disk if Raw.
	Before *itemRef `json:"before,omitempty"`
	After  *itemRef `json:"after,omitempty"`
	Placed *itemRef `json:"placed,omitempty"`
	Raw    bool     `json:"raw,omitempty"`
	// Original is the backup of what was there before us, if this part put it aside or, with Returned, gave it back.
	Original string `json:"original,omitempty"`
	Returned bool   `json:"returned,omitempty"`
}

// itemRef is an item in a journal. Its content stands once, on a line of its own.
type itemRef struct {
	Kind    Kind     `json:"kind"`
	Skill   string   `json:"skill,omitempty"`
	Library string   `json:"library,omitempty"`
	Tools   []string `json:"tools,omitempty"`
	Pinned  bool     `json:"pinned,omitempty"`
	Content int      `json:"content"`

	item *Item
}

func refOf(it *Item) *itemRef {
	if it == nil {
		return nil
	}
	return &itemRef{Kind: it.Kind, Skill: it.Skill, Library: it.Library, Tools: it.Tools, Pinned: it.Pinned, item: it}
}

func (r *itemRef) get() *Item {
	if r == nil {
		return nil
	}
	return r.item
}

func (p part) refs() [3]*itemRef { return [3]*itemRef{p.Before, p.After, p.Placed} }

func (p part) placed() *Item {
	if p.Raw {
		return p.Placed.get()
	}
	return p.After.get()
}

// journalLine is a content, which gets the next number from 1 on, or a swap, or the end.
type journalLine struct {
	Files *tree.Tree `json:"files,omitempty"`
	Swap  *swap      `json:"swap,omitempty"`
	End   bool       `json:"end,omitempty"`
}

func writeJournal(path string, swaps []*swap) error {
	lines := make([]journalLine, 0, len(swaps)+len(swaps)/2+1)
	numbers := map[*Content]int{}
	for _, s := range swaps {
		for _, p := range s.Parts {
			for _, ref := range p.refs() {
				if ref == nil {
					continue
				}
				if numbers[ref.item.Content] == 0 {
					numbers[ref.item.Content] = len(numbers) + 1
					lines = append(lines, journalLine{Files: &ref.item.Files})
				}
				ref.Content = numbers[ref.item.Content]
			}
		}
		lines = append(lines, journalLine{Swap: s})
	}
	return Save(path, func(file io.Writer) error {
		return parallel.Encode(file, append(lines, journalLine{End: true}), encodeJournal)
	})
}

func encodeJournal(to *bytes.Buffer, lines []journalLine) error {
	out := json.NewEncoder(to)
	for i := range lines {
		line := &lines[i]
		if line.Files != nil {
			line.Files = new(respelt(*line.Files, quoteName))
		}
		if err := out.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

func readJournal(path string) ([]*swap, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.From(err)
	}
	defer file.Close()
	var swaps []*swap
	var contents []*Content
	for lines := json.NewDecoder(file); ; {
		var line journalLine
		switch err := lines.Decode(&line); {
		case err != nil:
			return nil, damagedRun(path, err)
		case line.End:
			return swaps, nil
		case line.Files != nil:
			contents = append(contents, NewContent(respelt(*line.Files, unquoteName)))
		case line.Swap != nil:
			if !line.Swap.resolve(contents) {
				return nil, damagedRun(path, errors.New("a step is incomplete"))
			}
			swaps = append(swaps, line.Swap)
		}
	}
}

func (s *swap) resolve(contents []*Content) bool {
	for _, p := range s.Parts {
		for _, ref := range p.refs() {
			if ref == nil {
				continue
			}
			if ref.Content < 1 || ref.Content > len(contents) {
				return false
			}
			ref.item = &Item{
				Key: Key{Path: s.Path, Part: p.Part}, Kind: ref.Kind, Skill: ref.Skill, Library: ref.Library,
				Tools: ref.Tools, Pinned: ref.Pinned, Content: contents[ref.Content-1],
			}
			if !ref.item.wellFormed() {
				return false
			}
		}
	}
	if len(s.Parts) == 0 || !filepath.IsAbs(s.Path) {
		return false
	}
	if s.Had {
		return filepath.IsAbs(s.Slot) && filepath.IsAbs(s.Backup)
	}
	return !s.Puts || s.Slot != "" || s.Parts[0].placed().kind() == Link
}

// happened tells from the disk whether a swap was made. It completes nothing, but puts back
// what a half-made one had set aside or, if its place is taken, keeps it among the backups.
func (s *swap) happened(backups string) (bool, error) {
	switch {
	case !s.Had && !s.Puts:
		return true, nil
	case !s.Had && s.Slot == "":
		return s.Parts[0].placed().linked(), nil
	case !s.Had:
		return !tree.Exists(s.Slot) && tree.Exists(s.Path), nil
	}
	slot, err := tree.Lstat(s.Slot)
	if err != nil && !isAbsent(err) {
		return false, err
	}
	staged := err == nil
	switch aside := s.Slot + asideSuffix; {
	case tree.Exists(s.Backup):
		return true, nil
	case !s.Puts:
		return staged, nil
	case !tree.Exists(aside):
		return staged && slot.Inode != s.Inode, nil
	case staged && !tree.Exists(s.Path):
		return false, renameNew(aside, s.Path)
	case staged:
		return false, s.rescue(aside, filepath.Join(backups, filepath.Base(s.Slot), filepath.Base(s.Path)))
	}
	return true, nil
}

// rescue fails once, to say where the old content is.
func (s *swap) rescue(aside, kept string) error {
	if tree.Exists(kept) {
		return nil
	}
	if err := move(aside, kept, nil); err != nil {
		return err
	}
	return fault.At(s.Path, 0, "was made anew while skills-manager had set it aside; what it held before is in %s", kept).Next("run the command again")
}

// stow moves the old content of a swap that happened to its backup.
func (s *swap) stow() error {
	if !s.Had || tree.Exists(s.Backup) {
		return nil
	}
	if aside := s.Slot + asideSuffix; tree.Exists(aside) {
		return move(aside, s.Backup, s.Carried)
	}
	return move(s.Slot, s.Backup, s.Carried)
}
