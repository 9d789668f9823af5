package disk

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// A section reads back as written, disturbs no other, and leaves no trace when it goes.
func FuzzSections(f *testing.F) {
	for _, src := range []string{"", "a", "a\n", "a\r", "\ufeff", "a\r\nb", "x\n" + beginMarker + "\nmine\n" + SectionText("b", 1, "text") + endMarker + "more\n"} {
		f.Add(src, "body\n"+endMarker)
	}
	f.Add(beginMarker+"\nfirst\n"+skillMarker+" -->\n"+endMarker, "<!-- skills\x00-manager:end -->")
	f.Fuzz(func(t *testing.T, src, body string) {
		file, err := parseSections(src)
		if err != nil {
			return
		}
		block := SectionText("added", 3, body)
		with, _ := file.with(map[string]string{"added": block})
		again, err := parseSections(with)
		if err != nil || again.blocks["added"] != block {
			t.Fatalf("%q does not hold %q: %v", with, block, err)
		}
		if !strings.HasPrefix(with, file.head) || !strings.HasSuffix(with, file.tail) {
			t.Fatalf("%q became %q", src, with)
		}
		if visibleBytes(again.preamble) != visibleBytes(file.preamble) {
			t.Fatalf("%q lost what stood before the first section: %q", src, with)
		}
		for name, other := range file.blocks {
			if name != "added" && visibleBytes(again.blocks[name]) != visibleBytes(other) {
				t.Fatalf("the section %q changed in %q", name, with)
			}
		}
		if without, _ := again.with(map[string]string{"added": ""}); !file.marked && without != src {
			t.Fatalf("%q came back as %q", src, without)
		}
	})
}

func visibleBytes(s string) string { return strings.Join(strings.Fields(s), "") }

// An entry changes only its list, and its removal gives back every value.
func FuzzEntries(f *testing.F) {
	for _, src := range []string{"", "a: 1", "read: x # c\n", "read:\n", "read: [a, b]\r\n", "read:\n- a\nb: 2\n", `{"read": ["a"]}`, "Read: a\n", "# c\n"} {
		f.Add(src)
	}
	part := EntryPart("read", "/our/file.md")
	values := func(e entries) (others map[string]any, list []string, err error) {
		others = map[string]any{}
		if e.root != nil {
			err = e.root.Decode(&others)
		}
		delete(others, "read")
		return others, yamldoc.Strings(yamldoc.Get(e.root, "read")), err
	}
	f.Fuzz(func(t *testing.T, src string) {
		file, err := parseEntries(src)
		if err != nil || strings.Contains(src, "\x00") || strings.Contains(src, "/our/file.md") || strings.Contains(strings.ToLower(src), ".nan") {
			return
		}
		others, list, err := values(file)
		if err != nil {
			return
		}
		for _, step := range []struct {
			text string
			list []string
		}{{part, append(slices.Clip(list), "/our/file.md")}, {"", list}} {
			edited, err := file.with(map[string]string{part: step.text})
			if err != nil {
				return
			}
			file, err = parseEntries(edited)
			must(t, err)
			if nowOthers, nowList, err := values(file); err != nil || !reflect.DeepEqual(others, nowOthers) || !slices.Equal(nowList, step.list) {
				t.Fatalf("%q became %q: %v", src, edited, err)
			}
		}
	})
}

func sampleItems(root, name, part string) []*Item {
	folder := &Item{Key: Key{Path: filepath.Join(root, "skills", "a")}, Kind: Folder, Skill: "a", Library: "bundled", Tools: []string{"x", "y"}}
	folder.Content = NewContent(tree.Of(tree.NewFile(name, []byte("text"))))
	entry := &Item{Key: Key{Path: filepath.Join(root, "settings"), Part: part}, Kind: Entry, Tools: []string{"z"}, Content: Single([]byte(part), tree.Exact)}
	return []*Item{entry, folder}
}

func sameItem(a, b *Item) bool {
	return a.Key == b.Key && a.Kind == b.Kind && a.Skill == b.Skill && a.SameLabels(b) && a.Sum == b.Sum && a.Files.Same(b.Files)
}

// Any name that a file can have comes back from the record and from a journal.
func FuzzStoredNames(f *testing.F) {
	for _, name := range []string{"SKILL.md", "a\tb", "a\r\nb", `"a"`, "caf\xe9", " a ", "Icon\r"} {
		f.Add(name)
	}
	root := f.TempDir()
	f.Fuzz(func(t *testing.T, name string) {
		if !filepath.IsLocal(name) {
			return
		}
		items := sampleItems(root, name, "read=a b")
		record := &Record{Scope: Scope{Root: root, RecordPath: filepath.Join(root, "record")}, Skills: map[string][]*Item{"": items[:1], "a": items[1:]}}
		must(t, record.save())
		loaded, err := LoadRecord(record.Scope)
		if must(t, err); !slices.EqualFunc(items, loaded.Items(), sameItem) {
			t.Fatalf("the record changed %q", name)
		}
		journal := filepath.Join(root, "journal")
		must(t, writeJournal(journal, []*swap{{Path: items[1].Path, Carried: nameList{name}, Parts: []part{{After: refOf(items[1])}}}}))
		swaps, err := readJournal(journal)
		if must(t, err); !sameItem(swaps[0].Parts[0].After.get(), items[1]) || swaps[0].Carried[0] != name {
			t.Fatalf("the journal changed %q", name)
		}
	})
}

// A project's record arrives by git. What is accepted stays in the project, and is safe to act on.
func FuzzRecord(f *testing.F) {
	root := f.TempDir()
	scope := Scope{Root: root, Project: true, RecordPath: filepath.Join(root, "record")}
	items := sampleItems(root, "SKILL.md", "read=a")
	must(f, (&Record{Scope: scope, Skills: map[string][]*Item{"": items[:1], "a": items[1:]}}).save())
	valid, err := os.ReadFile(scope.RecordPath)
	must(f, err)
	f.Add(string(valid))
	f.Add(recordName + "\t1\nlink\t" + contentID(NewContent(nil)) + "\ta\tbundled\tx\tskills/a\t\tdefault\nend\n")
	f.Fuzz(func(t *testing.T, src string) {
		record := &Record{Scope: scope, Skills: map[string][]*Item{}}
		if record.parse(strings.NewReader(src)) != nil {
			return
		}
		inspector := NewInspector(tree.AnyEOL, nil)
		defer inspector.Close()
		for _, it := range record.Items() {
			if !tree.Within(root, it.Path) || len(it.Tools) == 0 || slices.ContainsFunc(it.Files, func(f tree.File) bool { return !tree.Within(root, filepath.Join(it.Path, f.Path)) }) {
				t.Fatalf("accepted %+v", it)
			}
			inspector.Intact(it)
		}
		must(t, record.save())
		again, err := LoadRecord(scope)
		if must(t, err); len(again.Items()) != len(record.Items()) && utf8.ValidString(src) && !strings.Contains(src, "\r") {
			t.Fatalf("saving changed %q", src)
		}
	})
}

// A journal that is accepted can be written again, and followed by undo.
func FuzzJournal(f *testing.F) {
	run := &Run{dir: f.TempDir()}
	journal := filepath.Join(run.dir, "0001"+doneSuffix)
	items := sampleItems(run.dir, "SKILL.md", "read=a")
	must(f, writeJournal(journal, []*swap{
		{Path: items[0].Path, Puts: true, Slot: filepath.Join(run.dir, "slot"), Parts: []part{{Part: "read=a", Kind: Entry, After: refOf(items[0])}}},
		{Path: items[1].Path, Had: true, Slot: filepath.Join(run.dir, "slot"), Backup: filepath.Join(run.dir, "old"), Parts: []part{{Before: refOf(items[1])}}},
	}))
	valid, err := os.ReadFile(journal)
	must(f, err)
	f.Add(strings.ReplaceAll(string(valid), run.dir, "/ROOT"))
	f.Add(`{"swap":{"path":"/ROOT/a","puts":true,"parts":[]}}{"end":true}`)
	f.Fuzz(func(t *testing.T, src string) {
		must(t, os.WriteFile(journal, []byte(src), 0o600))
		swaps, err := readJournal(journal)
		if err != nil {
			return
		}
		if trails, err := run.trails(); err != nil || len(swaps) > 0 && len(trails) == 0 {
			t.Fatalf("undo cannot follow %q: %v", src, err)
		}
		must(t, writeJournal(journal, swaps))
		again, err := readJournal(journal)
		must(t, err)
		if !slices.EqualFunc(swaps, again, func(a, b *swap) bool {
			return a.Path == b.Path && a.Backup == b.Backup && slices.Equal(a.Carried, b.Carried) && len(a.Parts) == len(b.Parts)
		}) {
			t.Fatalf("saving changed %q", src)
		}
	})
}

// A damaged pack never yields text that does not match its digest.
func FuzzPack(f *testing.F) {
	written, text := Written(f.TempDir()), tree.NewFile("", []byte("text"))
	pack, err := written.save(nil, func(add func(tree.Digest, []byte)) { add(text.Digest, text.Data) })
	must(f, err)
	valid, err := os.ReadFile(pack)
	must(f, err)
	f.Add(valid)
	f.Fuzz(func(t *testing.T, data []byte) {
		must(t, os.WriteFile(pack, data, 0o600))
		found, kept := written.Find(tree.Exact, []tree.Digest{text.Digest})[text.Digest]
		if kept && string(found) != "text" || !kept && string(data) == string(valid) {
			t.Fatalf("%q gave %q", data, found)
		}
	})
}
