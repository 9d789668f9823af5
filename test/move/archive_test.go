package move

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"io/fs"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const soundSkill = "---\nname: sound\ndescription: Does a job.\n---\nText.\n"

type entry struct {
	name, content string
	mode          fs.FileMode
	// claimed, if set, is the size that the listing states.
	claimed uint64
}

func archiveOf(t *testing.T, entries ...entry) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, e := range entries {
		header, create, content := &zip.FileHeader{Name: e.name, Method: zip.Deflate}, archive.CreateHeader, []byte(e.content)
		if header.SetMode(e.mode | 0o644); e.claimed > 0 {
			var packed bytes.Buffer
			deflate, _ := flate.NewWriter(&packed, flate.BestSpeed)
			_, _ = deflate.Write(content)
			_ = deflate.Close()
			header.UncompressedSize64, header.CompressedSize64, create, content = e.claimed, uint64(packed.Len()), archive.CreateRaw, packed.Bytes()
		}
		out, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = out.Write(content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func TestUnsoundArchivesAreRefusedWhole(t *testing.T) {
	s := sandbox.New(t)
	s.Setenv("TMPDIR", s.Mkdir("tmp"))
	for _, c := range []struct {
		entry
		want string
	}{
		{entry{name: "../escaped"}, "outside the archive"},
		{entry{name: "sound/../../escaped"}, "outside the archive"},
		{entry{name: `..\escaped`}, "outside the archive"},
		{entry{name: "C:/escaped"}, "outside the archive"},
		{entry{name: s.Path("escaped")}, "outside the archive"},
		{entry{name: "sound/key", content: "../../secret", mode: fs.ModeSymlink}, "outside the archive"},
		{entry{name: "sound/SKILL.md", content: "again"}, "cannot be unpacked"},
		{entry{name: "sound/big", claimed: 600 << 20}, "limit of 512 MiB"},
		{entry{name: "sound/liar", content: strings.Repeat("0", 4<<20), claimed: 10}, "cannot be unpacked"},
	} {
		s.Write("in.zip", archiveOf(t, entry{name: "sound/SKILL.md", content: soundSkill}, c.entry))
		before := s.Snapshot(".", ".local", ".cache", "AppData", "Library")
		if result := s.Try("import", s.Path("in.zip")); result.Code != 1 || !strings.Contains(result.Stderr, c.want) {
			t.Errorf("%s: want %q, got %s", c.name, c.want, result)
		}
		if diff := before.Diff(s.Snapshot(".", ".local", ".cache", "AppData", "Library")); len(diff) > 0 {
			t.Errorf("%s: %v", c.name, diff)
		}
	}
}

func TestArchivesAsPeopleMakeThem(t *testing.T) {
	s := sandbox.New(t)
	s.Write("bare.skill", archiveOf(t, entry{name: "SKILL.md", content: "No frontmatter.\n"}, entry{name: "__MACOSX/._SKILL.md", content: "x"}))
	s.Write("windows.ZIP", archiveOf(t, entry{name: `repo-main\sound\SKILL.md`, content: soundSkill}, entry{name: `repo-main\sound\a\b.md`, content: "b"}))
	s.Run("import", s.Path("bare.skill"), s.Path("windows.ZIP"))
	if got := s.Snapshot(s.Library() + "/skills/bare"); len(got) != 1 || s.Read(s.Library()+"/skills/sound/a/b.md") != "b" {
		t.Errorf("bare holds %v", got)
	}
}
