package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/skills-manager/skills-manager/core/parallel"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

type bench struct {
	options
	programs map[string]string // the path of each manager that takes part
	homes    []*sandbox.Home
}

func newBench(o options) *bench {
	b := &bench{options: o, programs: map[string]string{product: must(sandbox.Binary())}}
	for _, peer := range o.peers {
		if path, err := exec.LookPath(peer); err == nil {
			b.programs[peer] = path
		} else {
			log.Printf("%s is not on PATH, so it is left out", peer)
		}
	}
	return b
}

func (b *bench) run() {
	b.describe()
	b.compare()
	if b.wants("version") {
		b.startUp()
	}
	if b.wants("scale") || b.wants("large") {
		b.limits()
	}
	if b.wants("commands") {
		b.otherCommands()
	}
}

func (b *bench) wants(job string) bool { return slices.Contains(b.jobs, job) }

// heavyRuns is the number of runs for jobs that write gigabytes each time.
func (b *bench) heavyRuns() int { return min(b.runs, 3) }

func (b *bench) describe() {
	fmt.Fprintf(os.Stdout, "Medians of %d whole runs on %s/%s with %d cores.\n\n", b.runs, runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	home := b.newHome()
	for _, name := range append([]string{product}, b.peers...) {
		if path, ok := b.programs[name]; ok {
			version := must(execute(home, path, versionArg(name))).output
			fmt.Fprintf(os.Stdout, "- %s: %s\n", name, strings.TrimSpace(strings.TrimPrefix(version, name)))
		}
	}
}

func (b *bench) newDir() string {
	return must(filepath.EvalSymlinks(must(os.MkdirTemp(b.dir, ""))))
}

// newHome returns a home that no earlier run has used, so that nothing is deleted between timed runs.
func (b *bench) newHome() *sandbox.Home {
	home := must(sandbox.NewHome(b.newDir()))
	b.homes = append(b.homes, home)
	return home
}

// sweep deletes the homes once a row is measured, and lets the file system finish freeing them.
func (b *bench) sweep() {
	start := time.Now()
	for _, home := range b.homes {
		check(removeQuickly(home.Root))
	}
	b.homes = nil
	flush()
	time.Sleep(min(time.Since(start), 5*time.Second))
}

// removeQuickly deletes many folders at once, because each deletion waits for the disk.
func removeQuickly(root string) error {
	const deleters, crowd = 32, 20
	var parts []string
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return nil //nolint:nilerr // The removal below reports it.
		}
		entries, _ := os.ReadDir(path)
		if len(entries) < crowd || path == root {
			return nil
		}
		for _, entry := range entries {
			parts = append(parts, filepath.Join(path, entry.Name()))
		}
		return filepath.SkipDir
	})
	parallel.EachAmong(deleters, len(parts), func(_, i int) { _ = os.RemoveAll(parts[i]) })
	return os.RemoveAll(root)
}
