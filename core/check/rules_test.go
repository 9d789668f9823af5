package check_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

// library is a scratch personal library.
type library struct {
	*sandbox.Sandbox
	t *testing.T
}

func newLibrary(t *testing.T, before, now files) library {
	t.Helper()
	l := library{sandbox.New(t), t}
	l.Cwd = l.Mkdir(l.Library())
	l.Git(l.Cwd, "init")
	if before != nil {
		l.put(before)
		l.Git(l.Cwd, "add", "-A")
		l.Git(l.Cwd, "commit", "-m", "before")
		l.Git(l.Cwd, "tag", "v1")
	}
	l.put(now)
	return l
}

func (l library) put(content files) {
	for name, text := range content {
		path := filepath.Join(l.Cwd, name)
		target, isLink := strings.CutPrefix(text, "-> ")
		if runtime.GOOS == "windows" && (isLink || strings.Contains(name, "aux.")) {
			l.t.Skip("Windows cannot make this file")
		}
		if !isLink {
			l.Write(path, text)
		} else if l.Mkdir(filepath.Dir(path)); os.Symlink(target, path) != nil {
			l.t.Fatalf("cannot link %s", path)
		}
	}
}

func (l library) validate(args ...string) (report check.Report, code int) {
	l.t.Helper()
	result := l.Try(append([]string{"validate", "--json"}, args...)...)
	if err := json.Unmarshal([]byte(result.Stdout), &report); err != nil || report.Findings == nil {
		l.t.Fatalf("no report: %s", result)
	}
	return report, result.Code
}

func TestEveryRuleHasAFailingAndAPassingFixture(t *testing.T) {
	if len(fixtures) != len(check.Rules()) {
		t.Errorf("%d fixtures for %d rules", len(fixtures), len(check.Rules()))
	}
	for _, rule := range check.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			f := fixtures[rule.ID]
			var flags []string
			if rule.Group == check.Specification {
				flags = []string{"--strict"}
			}
			if report, code := newLibrary(t, f.before, f.pass).validate(flags...); code != 0 || len(report.Findings) > 0 {
				t.Errorf("the passing fixture exits %d with %+v", code, report.Findings)
			}

			l := newLibrary(t, f.before, f.fail)
			expect := func(flags ...string) {
				report, code := l.validate(flags...)
				i := slices.IndexFunc(report.Findings, func(found check.Finding) bool { return found.Rule == rule.ID })
				if i < 0 {
					t.Fatalf("%v found only %+v", flags, report.Findings)
				}
				found := report.Findings[i]
				if at := fmt.Sprintf("%s:%d", filepath.ToSlash(found.File), found.Line); !strings.HasSuffix(at, "/.skills-manager/"+f.at) || found.Cause == "" || found.Fix == "" {
					t.Errorf("%v: want a finding at %s, got %+v", flags, f.at, found)
				}
				if fails := found.Severity == check.Error || rule.Group == check.Specification; (code == 1) != fails || rule.Severity == check.Error && !fails {
					t.Errorf("%v: exit code %d for %+v", flags, code, found)
				}
			}
			expect(flags...)
			// The index alone must give the same answer.
			l.Git(l.Cwd, "add", "-A")
			for name := range f.fail {
				if err := os.Remove(filepath.Join(l.Cwd, name)); err != nil {
					t.Fatal(err)
				}
			}
			expect(append(flags, "--staged")...)
		})
	}
}

func TestFixRemovesEveryFixableFindingAndUndoes(t *testing.T) {
	for _, rule := range check.Rules() {
		if rule.Group != check.Compatibility || slices.Contains([]string{"long-description", "refused-by-client", "tool-limit"}, rule.ID) {
			continue
		}
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			l := newLibrary(t, nil, maps.Clone(fixtures[rule.ID].fail).with("skills/a/notes.txt", "mine"))
			before := l.Snapshot(l.Cwd, ".git")
			if report, code := l.validate("--fix"); code != 0 || len(report.Findings) > 0 {
				t.Errorf("exit code %d, and left %+v", code, report.Findings)
			}
			if !strings.HasSuffix(l.Read(filepath.Join(l.Cwd, main)), "\n---\n"+body) || l.Read(filepath.Join(l.Cwd, "skills/a/notes.txt")) != "mine" {
				t.Error("text outside the frontmatter changed")
			}
			l.Run("undo")
			if diff := before.Diff(l.Snapshot(l.Cwd, ".git")); len(diff) > 0 {
				t.Errorf("after undo: %v", diff)
			}
		})
	}
}

func TestBundledLibraryIsStrictlyValid(t *testing.T) {
	s := sandbox.New(t)
	s.Cwd = sandbox.Checkout()
	s.Run("validate", "--strict", "skills", "profiles")
}

func TestAuditErrorsAreRareInTheCorpus(t *testing.T) {
	corpus := sandbox.Shared(t, "corpus/skills")
	found, problems := skill.Find(corpus, true)
	var sources []check.Source
	for _, at := range found {
		sources = append(sources, check.OnDisk(at, corpus))
	}
	flagged := map[string]bool{}
	for _, f := range check.Audit(nil, sources...).Errors() {
		flagged[f.Skill] = true
	}
	t.Logf("%d of %d skills have an audit error", len(flagged), len(found))
	if len(problems) > 0 || len(found) == 0 || len(flagged)*100 > len(found) {
		t.Errorf("over 1%% of %d skills: %v %v", len(found), flagged, problems)
	}
}
