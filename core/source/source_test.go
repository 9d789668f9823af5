package source

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	dir := t.TempDir()
	for spelling, want := range map[string]Spec{
		"o/r":                        {URL: "https://github.com/o/r.git"},
		"o/r@pdf":                    {URL: "https://github.com/o/r.git", Skill: "pdf"},
		"github:o/r/a/b/SKILL.md#v1": {URL: "https://github.com/o/r.git", Path: "a/b", Ref: "v1"},
		"o/r#release/1@pdf":          {URL: "https://github.com/o/r.git", Ref: "release/1", Skill: "pdf"},
		"gitlab:g/s/r":               {URL: "https://gitlab.com/g/s/r.git"},
		"example.com/o/r":            {URL: "https://example.com/o/r"},
		"https://h/o/r/blob/main/a%20b/SKILL.md#L": {URL: "https://h/o/r", Page: "main/a b/SKILL.md"},
		"https://h/g/s/r/-/tree/v1/a?ref_type=tag": {URL: "https://h/g/s/r", Page: "v1/a"},
		"https://h/o/r/src/branch/main/a":          {URL: "https://h/o/r", Page: "main/a"},
		"https://me:pw@h:8443/o/tree.git":          {URL: "https://me:pw@h:8443/o/tree.git"},
		"git@h:o/r.git#v2":                         {URL: "git@h:o/r.git", Ref: "v2"},
		"ssh://git@[::1]:22/r.git@pdf":             {URL: "ssh://git@[::1]:22/r.git", Skill: "pdf"},
		".#v1":                                     {URL: dir, Ref: "v1"},
		"":                                         {},
		"word":                                     {},
		"./missing":                                {},
		"o/r/../../x":                              {},
		"o/r#-x":                                   {},
		"o/r#a:b":                                  {},
		"-x:y":                                     {},
		"helper::address":                          {},
	} {
		if got, err := Parse(spelling, dir); got != want || (err != nil) != (want == Spec{}) {
			t.Errorf("Parse(%q) = %+v, %v; want %+v", spelling, got, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("o/r/a@b#c")
	f.Add("https://h/o/r/-/tree/a/b")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, spelling string) {
		spec, err := Parse(spelling, dir)
		if err == nil && (spec.URL == "" || spec.URL[0] == '-' || strings.HasPrefix(spec.Ref, "-") || spec.Path != "" && !filepath.IsLocal(spec.Path)) {
			t.Errorf("Parse(%q) = %+v", spelling, spec)
		}
	})
}

func TestLockErrorsNameTheLine(t *testing.T) {
	for src, want := range map[string]string{
		"version: 2\n": "format version 2",
		"skills:\n  a: {url: u}\n  a: {url: v}\n":     "lock:3",
		"skills:\n  a: {url: u}\n  b: {path: p}\n":    "lock:3: b: has no url",
		"skills:\n  a: {url: u, path: ../p}\n":        "lock:2: a: the path leaves",
		"skills:\n  a: {url: \"https://t@h/r\"}\n":    "lock:2: a: the url holds credentials",
		"skills:\n  a: {url: u, commit: \"--all\"}\n": "lock:2: a: the commit",
	} {
		if _, err := ParseLock("lock", []byte(src)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", src, err, want)
		}
	}
}

func FuzzLock(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbfversion: 1\r\nskills:\r\n  b: {url: u, ref: 1.10, commit: 1234e56}\r\n  a: {url: v}\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		lock, err := ParseLock("lock", data)
		if err != nil {
			return
		}
		again, err := ParseLock("lock", lock.Bytes())
		if err != nil || string(again.Bytes()) != string(lock.Bytes()) {
			t.Errorf("%q does not read back: %v", lock.Bytes(), err)
		}
	})
}
