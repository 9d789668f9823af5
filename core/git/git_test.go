package git

import (
	"io"
	"os"
	"path/filepath"
	"testing"
)

// scratch returns an empty repository that no configuration of this machine reaches.
func scratch(t *testing.T) Repo {
	t.Helper()
	home := t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "XDG_CONFIG_HOME": home, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "a", "GIT_AUTHOR_EMAIL": "a@example.com",
		"GIT_COMMITTER_NAME": "a", "GIT_COMMITTER_EMAIL": "a@example.com",
	} {
		t.Setenv(name, value)
	}
	repo := Repo{Dir: t.TempDir()}
	if err := Init(repo.Dir); err != nil {
		t.Fatal(err)
	}
	return repo
}

func write(t *testing.T, r Repo, name, content string) {
	t.Helper()
	path := filepath.Join(r.Dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, r Repo, args ...string) string {
	t.Helper()
	out, err := r.Line(t.Context(), args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestInitWithoutTheBinary(t *testing.T) {
	scratch(t)
	dir, path := t.TempDir(), os.Getenv("PATH")
	t.Setenv("PATH", "")
	if err := Init(dir); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", path)
	if branch := run(t, Repo{Dir: dir}, "symbolic-ref", "--short", "HEAD"); branch != DefaultBranch {
		t.Errorf("branch = %q", branch)
	}
}

func TestReadsRevisionsAndTheHooksIndex(t *testing.T) {
	r, ctx := scratch(t), t.Context()
	write(t, r, "skills/[a] 技/SKILL.md", "one\n")
	write(t, r, "skills/a 技/SKILL.md", "other\n")
	run(t, r, "add", ".")
	if staged, err := r.Staged(ctx); err != nil || len(staged) != 2 || staged[0].Old.Mode != Absent {
		t.Fatalf("before the first commit: %v, %v", staged, err)
	}
	run(t, r, "commit", "-m", "first")
	if tag, err := r.LastTag(ctx); tag != "" || err != nil {
		t.Errorf("LastTag without tags = %q, %v", tag, err)
	}
	run(t, r, "tag", "v1")
	if tag, _ := r.LastTag(ctx); tag != "v1" {
		t.Errorf("LastTag = %q", tag)
	}

	if all, err := r.Files(ctx, "v1"); err != nil || len(all) != 2 {
		t.Errorf("Files = %v, %v", all, err)
	}
	files, err := r.Files(ctx, "v1", "skills/[a] 技")
	if err != nil || len(files) != 1 {
		t.Fatalf("Files = %v, %v", files, err)
	}
	var content []byte
	err = r.Stream(ctx, files, func(_ Entry, _ int64, blob io.Reader) (err error) {
		content, err = io.ReadAll(blob)
		return err
	})
	if err != nil || string(content) != "one\n" {
		t.Errorf("Stream = %q, %v", content, err)
	}

	index := filepath.Join(t.TempDir(), "index")
	write(t, r, "new.md", "new\n")
	if _, err := r.exec(ctx, command{Args: []string{"add", "."}, Env: []string{"GIT_INDEX_FILE=" + index}}); err != nil {
		t.Fatal(err)
	}
	t.Setenv("GIT_INDEX_FILE", index)
	if staged, err := r.Staged(ctx); err != nil || len(staged) != 1 || staged[0].Path != "new.md" {
		t.Errorf("Staged = %v, %v", staged, err)
	}
	if all, err := r.Index(ctx); err != nil || len(all) != 3 {
		t.Errorf("Index = %v, %v", all, err)
	}
}

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"'https://me:p@ss@example.com/a@b'": "'https://example.com/a@b'",
		"HTTPS://token@example.com/a":       "HTTPS://example.com/a",
		"ssh://git:pw@example.com:22/a":     "ssh://git@example.com:22/a",
		"ssh://git@example.com:22/a":        "ssh://git@example.com:22/a",
		"git@example.com:a/b.git":           "git@example.com:a/b.git",
	} {
		if got := Redact(text); got != want {
			t.Errorf("Redact(%q) = %q, want %q", text, got, want)
		}
	}
}
