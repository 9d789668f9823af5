package release

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/skills-manager/skills-manager/core/manager"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

// A fixture is a whole home as one release left it. These stand for what differs between machines and for binary files.
const (
	homeMark     = "@HOME@"
	quotedSuffix = " (quoted)"
)

func skillText(name, keys, body string) string {
	return "---\nname: " + name + "\ndescription: Does the job of " + name + ".\n" + keys + "---\n" + body + "\n"
}

func newFormatsHome(t *testing.T) *sandbox.Sandbox {
	if runtime.GOOS != "linux" {
		t.Skip("the fixtures have the Linux layout of our own folders")
	}
	return sandbox.New(t)
}

// TestRecordFixture writes a new fixture to the path in SKILLS_MANAGER_NEW_FIXTURE. Old ones are never rewritten.
func TestRecordFixture(t *testing.T) {
	path := os.Getenv("SKILLS_MANAGER_NEW_FIXTURE")
	if _, err := os.Stat(path); path == "" || err == nil {
		t.Skip("set SKILLS_MANAGER_NEW_FIXTURE to a new file")
	}
	s := newFormatsHome(t)
	s.Mkdir(".codex")
	s.Write(".claude/skills/notes/SKILL.md", "The user's own.\n")
	s.Write(".codex/AGENTS.md", "# Mine\n")
	s.Write("upstream/skills/vendored/SKILL.md", skillText("vendored", "", "From upstream."))
	for _, args := range [][]string{{"init", "-q"}, {"add", "."}, {"commit", "-qm", "First"}} {
		s.Git(s.Path("upstream"), args...)
	}
	s.Write(".skills-manager/skills/notes/SKILL.md", skillText("notes", "", "One.\n\nTwo.\n\nThree."))
	s.Write(".skills-manager/skills/style/SKILL.md", skillText("style", "activation: always\n", "Be brief."))
	s.Write(".skills-manager/profiles/work.yaml", "version: 1\nexclude: [tag:draft]\n")
	s.Write(".skills-manager/adapters/acme.yaml", "version: 1\nglobal: ~/.acme/skills\n")
	s.Write("app/.skills-manager/skills/team/SKILL.md", skillText("team", "", "For the team."))
	s.Cwd = s.Path("app")
	s.Run("apply", "--project", "--tools", "aider,amazon-q,cursor")
	s.Cwd = s.Dir
	s.Run("trust")
	s.Run("config", "set", "tools.acme.path", "~/acme-skills")
	s.Run("apply", "--profile", "work", "--force")
	s.Run("library", "add", "file://"+s.Path("upstream"))
	s.Run("add", "file://"+s.Path("upstream"), "--as", "pinned")
	s.Run("remove", "vendored", "--tools", "acme")
	archive := &txtar.Archive{Comment: []byte("A home in which every stored format is in use. Never edit it.\n")}
	err := filepath.WalkDir(s.Dir, func(p string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", ".cache"}, entry.Name()) || p == s.Path("upstream"):
			return filepath.SkipDir
		case entry.IsDir() || entry.Name() == ".gitconfig":
			return nil
		}
		name, content := strings.TrimPrefix(p, s.Dir+"/"), strings.ReplaceAll(s.Read(p), s.Dir, homeMark)
		if !utf8.ValidString(content) || content != "" && !strings.HasSuffix(content, "\n") {
			name, content = name+quotedSuffix, strconv.Quote(content)+"\n"
		}
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(content)})
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	s.Write(path, string(txtar.Format(archive)))
	openFixture(t, path)
}

func TestStoredFormatsOpen(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(sandbox.Checkout(), "testdata", "formats", "*.txtar"))
	if len(paths) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { openFixture(t, path) })
	}
}

func TestAnImportThatAnEarlierReleaseLeftIsFinished(t *testing.T) {
	s := unpack(t, filepath.Join(sandbox.Checkout(), "testdata", "formats", "interrupted", "import-v1.txtar"))
	s.Mkdir(".codex")
	s.Run("import", "--yes")
	if got, want := s.Read(".agents/skills/notes/SKILL.md"), s.Read(".claude/skills/notes/SKILL.md"); got != want {
		t.Errorf("Codex got %q, want %q", got, want)
	}
	s.Run("apply", "--check")
}

func unpack(t *testing.T, path string) *sandbox.Sandbox {
	s := newFormatsHome(t)
	for _, f := range txtar.Parse([]byte(s.Read(path))).Files {
		name, quoted := strings.CutSuffix(f.Name, quotedSuffix)
		content := string(f.Data)
		if quoted {
			content, _ = strconv.Unquote(strings.TrimSpace(content))
		}
		s.Write(name, strings.ReplaceAll(content, homeMark, s.Dir))
	}
	return s
}

func openFixture(t *testing.T, path string) {
	s := unpack(t, path)
	// The settings, selection, team list, trust and records.
	var status manager.Status
	s.JSON(&status, "status", "--tools", "acme")
	if got := status.Tools[0].Current; !slices.Equal(got, []string{"notes", "pinned", "style"}) || len(status.Overrides) != 1 || status.Profiles[0] != "work" {
		t.Errorf("status is %+v", status)
	}
	s.Run("apply", "--check")
	s.Cwd = s.Path("app")
	s.Run("apply", "--project", "--check")
	s.Cwd = s.Dir
	if doctor := s.Run("doctor").Stdout; !strings.Contains(doctor, "ok, ") {
		t.Errorf("doctor has no last results:\n%s", doctor)
	}
	// The lock.
	lock := s.Read(".skills-manager/skills.lock")
	s.Run("remove", "pinned", "--purge")
	if after, _ := os.ReadFile(s.Path(".skills-manager/skills.lock")); strings.Contains(string(after), "pinned") {
		t.Errorf("the lock still has the skill:\n%s", after)
	}
	if s.Run("undo"); s.Read(".skills-manager/skills.lock") != lock {
		t.Error("undo did not restore the lock")
	}
	// The history.
	s.Run("undo")
	s.Read("acme-skills/vendored/SKILL.md")
	// The text kept as a merge base.
	s.Write(".claude/skills/notes/SKILL.md", skillText("notes", "", "Edited here.\n\nTwo.\n\nThree."))
	s.Write(".skills-manager/skills/notes/SKILL.md", skillText("notes", "", "One.\n\nTwo.\n\nEdited there."))
	s.Run("collect")
	if got, want := s.Read(".skills-manager/skills/notes/SKILL.md"), skillText("notes", "", "Edited here.\n\nTwo.\n\nEdited there."); got != want {
		t.Errorf("collect gave %q", got)
	}
	// The ledger.
	s.Run("remove", "--all")
	if own, shared := s.Read(".claude/skills/notes/SKILL.md"), s.Read(".codex/AGENTS.md"); own != "The user's own.\n" || shared != "# Mine\n" {
		t.Errorf("remove --all gave back %q and %q", own, shared)
	}
}
