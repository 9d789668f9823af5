package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

// limits shows that time grows no faster than the job, and that memory stays small.
func (b *bench) limits() {
	startTable("Large libraries and files, to five tools", "Job", "ms", "Peak MB")
	if b.wants("scale") {
		b.scale()
	}
	if b.wants("large") {
		b.largeFile()
	}
}

// series is the runs of one row.
type series struct {
	times  []time.Duration
	peakKB int64
}

func (s *series) add(m *machine) {
	run := metered(m.home, m.path, m.args...)
	s.times, s.peakKB = append(s.times, run.took), max(s.peakKB, run.peakKB)
}

func (b *bench) scale() {
	defer b.sweep()
	workloads := []*workload{b.newWorkload("2000"), b.newWorkload("20000")}
	var first, unchanged, plain [2]series
	for range b.heavyRuns() {
		for i, w := range workloads {
			m := b.newMachine(ours, w)
			first[i].add(m)
			check(m.verifyInstalled())
			must(execute(m.home, m.path, m.args...))
			unchanged[i].add(m)
			plain[i].times = append(plain[i].times, b.copyPlainly(w))
		}
	}
	report := func(job string, s [2]series) {
		row(job+", 2,000 skills", millis(median(s[0].times)), megabytes(s[0].peakKB))
		row(job+", 20,000 skills", against(median(s[1].times), median(s[0].times)), megabytes(s[1].peakKB))
	}
	report("first apply", first)
	report("unchanged", unchanged)
	report("cp -r five times", plain)
}

// copyPlainly writes what a first apply does, which shows how the machine itself scales.
func (b *bench) copyPlainly(w *workload) time.Duration {
	return must(timed(b.newHome(), "sh", "-c", `for copy in 1 2 3 4 5; do cp -r "$0" $copy || exit; done`, w.skills())).took
}

func (b *bench) largeFile() {
	defer b.sweep()
	w := b.newWorkload("1")
	name := filepath.Join(w.names[0], "data.bin")
	file := must(os.Create(filepath.Join(w.skills(), name)))
	must(io.CopyN(file, rand.NewChaCha8([32]byte{}), 200<<20))
	check(file.Close())
	want := digest(file.Name())

	var runs series
	for range b.heavyRuns() {
		m := b.newMachine(ours, w)
		runs.add(m)
		for _, t := range m.tools {
			if copied := filepath.Join(m.home.Path(t.folder), name); digest(copied) != want {
				check(fmt.Errorf("%s differs from its source", copied))
			}
		}
	}
	row("first apply, a 200 MB file", millis(median(runs.times)), megabytes(runs.peakKB))
}

func digest(path string) string {
	file := must(os.Open(path))
	defer file.Close()
	hash := sha256.New()
	must(io.Copy(hash, file))
	return string(hash.Sum(nil))
}
