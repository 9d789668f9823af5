package disk

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	recordName    = "skills-manager record"
	recordVersion = 1
	// contentIDBytes of a content's sum name it in the record.
	contentIDBytes = 8
	maxRecordBytes = 1 << 30
)

// Scope says whose record is meant: the user's or a project's.
type Scope struct {
	// Root is the home folder or the project. The record's paths are relative to it.
	Root    string `json:"root"`
	Project bool   `json:"project,omitempty"`
	// RecordPath is the record's file.
	RecordPath string `json:"record"`
}

// Hashing is how the scope compares files. A project's pass through git, which may change line endings.
func (s Scope) Hashing() tree.Hashing { return tree.Hashing(s.Project) }

// Record is everything that we wrote into tools and still own.
//
// On disk it is sorted tab-separated lines that each stand alone, so that git
// can merge a project's: `sum` lines list the files of a content, and a line
// for each item points at one.
type Record struct {
	Scope
	// Skills holds the items of each skill.
	Skills map[string][]*Item

	// aside holds items that stay recorded but may not be acted on.
	aside []*Item
}

// Review passes each item to a function that may correct its path. Those that it rejects are set aside.
func (r *Record) Review(accept func(*Item) bool) {
	for skill, items := range r.Skills {
		moved := false
		items = slices.DeleteFunc(items, func(it *Item) bool {
			path := it.Path
			if !accept(it) {
				r.aside = append(r.aside, it)
				return true
			}
			moved = moved || it.Path != path
			return false
		})
		if moved {
			// Folders that were linked together hold one item.
			slices.SortFunc(items, byPlace)
			items = slices.CompactFunc(items, func(a, b *Item) bool { return a.Key == b.Key })
		}
		if r.Skills[skill] = items; len(items) == 0 {
			delete(r.Skills, skill)
		}
	}
}

func byPlace(a, b *Item) int { return strings.Compare(a.Path, b.Path) }

// Items returns every item, by skill.
func (r *Record) Items() []*Item {
	var items []*Item
	for _, name := range slices.Sorted(maps.Keys(r.Skills)) {
		items = append(items, r.Skills[name]...)
	}
	return items
}

// Find returns a skill's item at a place, or nil.
func (r *Record) Find(skill string, key Key) *Item {
	for _, it := range r.Skills[skill] {
		if it.Key == key {
			return it
		}
	}
	return nil
}

func (r *Record) replace(before, after *Item) {
	for _, it := range []*Item{before, after} {
		if it == nil || r.Find(it.Skill, it.Key) == nil {
			continue
		}
		// A plan may still hold the old slice.
		kept := slices.DeleteFunc(slices.Clone(r.Skills[it.Skill]), func(old *Item) bool { return old.Key == it.Key })
		if r.Skills[it.Skill] = kept; len(kept) == 0 {
			delete(r.Skills, it.Skill)
		}
	}
	if after != nil {
		r.Skills[after.Skill] = append(r.Skills[after.Skill], after)
	}
}

// LoadRecord reads a scope's record. Without one, we own nothing.
func LoadRecord(scope Scope) (*Record, error) {
	r := &Record{Scope: scope, Skills: map[string][]*Item{}}
	info, err := tree.Stat(scope.RecordPath)
	if isAbsent(err) {
		return r, nil
	}
	if err == nil && !info.Mode.IsRegular() {
		return nil, r.damaged(0, "not a regular file")
	}
	if info.Size > maxRecordBytes {
		return nil, r.damaged(0, "larger than the limit of 1 GiB")
	}
	file, err := os.Open(scope.RecordPath)
	if err != nil {
		return nil, fault.From(err)
	}
	defer file.Close()
	return r, r.parse(file)
}

func (r *Record) damaged(line int, cause string) error {
	apply := fault.Command("apply", r.Project)
	return fault.At(r.RecordPath, line, "the record of written files is damaged: %s", cause).
		Next("move it away and run `%s`, which adopts every copy that is as it should be and deletes nothing", apply)
}

func (r *Record) parse(from io.Reader) error {
	in := csv.NewReader(bufio.NewReaderSize(from, 64<<10))
	in.Comma, in.FieldsPerRecord, in.ReuseRecord = '\t', -1, true
	header, err := in.Read()
	if err != nil || len(header) != 2 || strings.TrimPrefix(header[0], "\ufeff") != recordName {
		return r.damaged(1, "it has no header")
	}
	if version, _ := strconv.Atoi(header[1]); version < 1 {
		return r.damaged(1, "it has no version")
	} else if version != recordVersion {
		return fault.Version(r.RecordPath, version, recordVersion)
	}
	p := recordParser{Record: r, contents: map[string]*Content{}, names: map[string]string{}, tools: map[string][]string{}}
	for {
		fields, err := in.Read()
		switch {
		case errors.Is(err, io.EOF):
			return r.damaged(0, "it is cut short")
		case err != nil:
			return r.damaged(0, err.Error())
		case fields[0] == "end":
			return p.finish()
		}
		if cause := p.line(fields); cause != "" {
			line, _ := in.FieldPos(0)
			return r.damaged(line, cause)
		}
	}
}

type recordParser struct {
	*Record
	contents map[string]*Content
	// names and tools share what many lines repeat.
	names map[string]string
	tools map[string][]string
}

func (p *recordParser) content(id string) *Content {
	if p.contents[id] == nil {
		p.contents[id] = &Content{}
	}
	return p.contents[id]
}

func (p *recordParser) line(fields []string) (problem string) {
	switch kind := Kind(fields[0]); {
	case kind == "sum" && len(fields) == 5:
		f := tree.File{Path: unquoteName(fields[4]), Mode: 0o644}
		if fields[2] == "755" {
			f.Mode = 0o755
		}
		if f.Digest.UnmarshalText([]byte(fields[3])) != nil || f.Path != "" && !filepath.IsLocal(f.Path) {
			return "a file's digest or path is invalid"
		}
		content := p.content(fields[1])
		content.Files = append(content.Files, f)
	case (kind == Folder || kind == File || kind == Link || kind.IsPart()) && len(fields) == 8:
		if p.Project && !filepath.IsLocal(fields[5]) {
			return "a path leaves the project"
		}
		if _, seen := p.tools[fields[4]]; !seen {
			p.tools[fields[4]] = strings.Split(fields[4], ",")
		}
		if _, seen := p.names[fields[3]]; !seen {
			p.names[fields[3]] = p.library(fields[3])
		}
		it := &Item{
			Kind: kind, Content: p.content(fields[1]), Skill: fields[2], Library: p.names[fields[3]], Tools: p.tools[fields[4]],
			Key: Key{Path: p.absolute(fields[5]), Part: fields[6]}, Pinned: fields[7] == "pinned",
		}
		if old := p.Find(it.Skill, it.Key); old != nil {
			p.replace(old, nil)
		}
		p.Skills[it.Skill] = append(p.Skills[it.Skill], it)
	case strings.HasPrefix(fields[0], "<<<<<<<"):
		return "git conflict markers"
	default:
		return "this line is not understood"
	}
	return ""
}

func (p *recordParser) finish() error {
	for id, content := range p.contents {
		// A merge can repeat lines.
		slices.SortFunc(content.Files, func(a, b tree.File) int { return strings.Compare(a.Path, b.Path) })
		content.Files = slices.CompactFunc(content.Files, func(a, b tree.File) bool { return a.Path == b.Path })
		if content.Sum = content.Files.Sum(); contentID(content) != id {
			return p.damaged(0, "the digests of content "+id+" do not add up")
		}
	}
	for _, items := range p.Skills {
		if i := slices.IndexFunc(items, func(it *Item) bool { return !it.wellFormed() }); i >= 0 {
			return p.damaged(0, items[i].Path+" has the wrong files for its kind")
		}
	}
	return nil
}

func contentID(c *Content) string { return hex.EncodeToString(c.Sum[:contentIDBytes]) }

func (s Scope) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.Root, path)
}

// library resolves a library's folder, which is spelt with a slash, and leaves a name as it is.
func (s Scope) library(spelt string) string {
	if filepath.IsAbs(spelt) || strings.HasPrefix(spelt, "./") {
		return s.absolute(spelt)
	}
	return spelt
}

func (s Scope) relative(path, prefix string) string {
	if len(path) > len(s.Root) && tree.Within(s.Root, path) {
		return prefix + strings.TrimPrefix(filepath.ToSlash(path[len(s.Root):]), "/")
	}
	return path
}

func (r *Record) save() error {
	skills := maps.Clone(r.Skills)
	for _, it := range r.aside {
		skills[it.Skill] = append(slices.Clip(skills[it.Skill]), it)
	}
	if len(skills) == 0 {
		return removeFile(r.RecordPath)
	}
	return Save(r.RecordPath, func(file io.Writer) error { return r.encode(file, skills) })
}

func (r *Record) encode(file io.Writer, skills map[string][]*Item) error {
	if _, err := fmt.Fprintf(file, "%s\t%d\n", recordName, recordVersion); err != nil {
		return err
	}
	err := parallel.Encode(file, slices.Sorted(maps.Keys(skills)), func(to *bytes.Buffer, names []string) error {
		out := csv.NewWriter(to)
		out.Comma = '\t'
		for _, name := range names {
			r.encodeSkill(out, skills[name])
		}
		out.Flush()
		return out.Error()
	})
	if err == nil {
		_, err = io.WriteString(file, "end\n")
	}
	return err
}

func (r *Record) encodeSkill(out *csv.Writer, items []*Item) {
	// A failed write comes back from Error.
	write := func(fields ...string) { _ = out.Write(fields) }
	var listed []tree.Digest
	if !slices.IsSortedFunc(items, byPlace) {
		items = slices.SortedFunc(slices.Values(items), byPlace)
	}
	for _, it := range items {
		id := contentID(it.Content)
		if !slices.Contains(listed, it.Sum) {
			listed = append(listed, it.Sum)
			for _, f := range it.Files {
				mode := "644"
				if f.Executable() {
					mode = "755"
				}
				write("sum", id, mode, f.Digest.String(), quoteName(f.Path))
			}
		}
		place := "default"
		if it.Pinned {
			place = "pinned"
		}
		write(string(it.Kind), id, it.Skill, r.relative(it.Library, "./"), strings.Join(it.Tools, ","), r.relative(it.Path, ""), it.Part, place)
	}
}
