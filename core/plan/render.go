package plan

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// unchanged reports, from the cache alone, that rendering the skill again would give the recorded item.
func (r *rowPlanner) unchanged(before *disk.Item, slot tool.Slot, link bool) bool {
	known, ok := r.Entry.Rendering(slot.Variant)
	if !ok {
		return false
	}
	r.noteRendering(known)
	if link && known.Verbatim {
		return before.Kind == disk.Link && before.Sum == r.link().Sum
	}
	return before.Kind == slot.Kind && before.Sum == known.Sum
}

// linkKey stands for the link among a skill's outputs.
const linkKey = "\x00link"

func (r *rowPlanner) link() *disk.Content {
	if r.outputs[linkKey] == nil {
		r.keep(linkKey, disk.LinkTo(cmp.Or(r.Entry.Target, r.Entry.Path)))
	}
	return r.outputs[linkKey]
}

func (r *rowPlanner) keep(variant string, content *disk.Content) {
	if r.outputs == nil {
		r.outputs = map[string]*disk.Content{}
	}
	r.outputs[variant] = content
}

func (r *rowPlanner) noteRendering(known library.Rendering) {
	for _, message := range known.Repairs {
		r.note(Note{Kind: Repair, Message: message})
	}
	for _, message := range known.Notes {
		r.note(Note{Kind: Shortfall, Message: message})
	}
}

// content renders the skill for a slot, once for each variant.
func (r *rowPlanner) content(slot tool.Slot, link bool) (kind disk.Kind, content *disk.Content, err error) {
	if known, ok := r.Entry.Rendering(slot.Variant); ok && link && known.Verbatim {
		return disk.Link, r.link(), nil
	}
	if content := r.outputs[slot.Variant]; content != nil {
		return slot.Kind, content, nil
	}
	if r.skill == nil {
		if r.skill, err = r.Entry.Load(); err != nil {
			return "", nil, err
		}
	}
	out, err := slot.At.Renderer.Export(r.skill, slot)
	if err != nil {
		return "", nil, err
	}
	known := library.Rendering{Variant: slot.Variant, Verbatim: out.Verbatim, Repairs: out.Repairs, Notes: out.Notes}
	r.noteRendering(known)
	if link && out.Verbatim {
		r.Entry.Remember(known)
		return disk.Link, r.link(), nil
	}
	if content, err = r.load(out.Files); err != nil {
		return "", nil, err
	}
	known.Sum = content.Sum
	r.Entry.Remember(known)
	r.keep(slot.Variant, content)
	return slot.Kind, content, nil
}

// load fills in the digests, reading each source file once for all variants.
func (r *rowPlanner) load(files tree.Tree) (*disk.Content, error) {
	if err := r.checkCase(files); err != nil {
		return nil, err
	}
	if r.loaded == nil {
		r.loaded = map[string]tree.File{}
	}
	files = slices.Clone(files)
	for i, f := range files {
		if known, ok := r.loaded[f.Source]; ok {
			known.Path = f.Path
			files[i] = known
			continue
		}
		f, err := r.loadFile(f)
		if err != nil {
			return nil, err
		}
		if files[i] = f; f.Source != "" {
			r.loaded[f.Source] = f
		}
	}
	return disk.NewContent(files), nil
}

// loadFile hashes a file. One of the library keeps its bytes for writing while memory lasts.
func (r *rowPlanner) loadFile(f tree.File) (tree.File, error) {
	if f.Source == "" {
		return f.Load(r.Record.Hashing())
	}
	keep := (f.InMemory() || f.Size <= tree.StreamAbove) && r.Cache.Afford(f.Size)
	var room []byte
	if !keep {
		buffer := tree.BorrowBuffer()
		defer buffer.Return()
		room = buffer[:]
	}
	f, err := f.LoadIn(r.Record.Hashing(), room)
	if err == nil && bytes.Contains(f.Data, []byte("<<<<<<< ")) {
		if line := skill.ConflictLine(string(f.Data)); line > 0 {
			err = fault.At(f.Source, line, "git conflict markers").Next("finish the merge in this file, or put an example in a code fence")
		}
	}
	if !keep {
		f.Data = nil
	}
	return f, err
}

// checkCase refuses, before anything is written, names that are one file on this system.
func (r *rowPlanner) checkCase(files tree.Tree) error {
	if r.Scope.Machine.OS == "linux" {
		return nil
	}
	seen := map[string]string{}
	for _, f := range files {
		if other, clash := seen[strings.ToLower(f.Path)]; clash {
			return fault.At(r.Entry.Location(), 0, "%s and %s differ only in letter case, and are one file here", other, f.Path).Next("rename one of them")
		}
		seen[strings.ToLower(f.Path)] = f.Path
	}
	return nil
}
