package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

func commitWithHook(b *bench, m *machine) string {
	m.run("hook", "install")
	// The hook wants a changed skill's version above the tagged one.
	file := filepath.Join(m.skills(), m.edited(), "SKILL.md")
	check(os.WriteFile(file, bytes.Replace(must(os.ReadFile(file)), []byte(`version: "1.`), []byte(`version: "2.`), 1), 0o644))
	commit := func(flags ...string) func() time.Duration {
		return func() time.Duration {
			m.edit()
			m.git("add", "--all")
			return m.git(append([]string{"commit", "-m", "Edit"}, flags...)...).took
		}
	}
	return beside(b.runs, commit(), commit("--no-verify"))
}

func syncUnchanged(b *bench, m *machine) string {
	m.run("sync")
	return beside(b.runs,
		func() time.Duration { return m.run("sync").says("in step") },
		func() time.Duration { return m.git("status").took + m.git("fetch").took + m.run("apply").took })
}

func importTree(b *bench, m *machine) string {
	return beside(b.heavyRuns(),
		func() time.Duration {
			home := b.newHome()
			must(execute(home, m.path, "init"))
			took := must(timed(home, m.path, "import", m.skills(), "--yes")).took
			check(m.verify(false, filepath.Join(home.Library(), "skills")))
			return took
		},
		func() time.Duration { return must(timed(b.newHome(), "cp", "-r", m.skills(), "copy")).took })
}

func exportZip(b *bench, m *machine) string {
	return alone(b.runs, func() time.Duration {
		path := b.newHome().Path("skills.zip")
		took := m.run("export", "--profile", "default", "--format", "zip", "-o", path).took
		archive := must(zip.OpenReader(path))
		defer archive.Close()
		if n := countSkills(archive); n != len(m.names) {
			check(fmt.Errorf("%s holds %d skills, want %d", path, n, len(m.names)))
		}
		return took
	})
}
