package faults

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const bad = library + "/skills/bad/"

func (h *home) sparse(name string, size int64) {
	h.Write(name, skillText("bad", "", "text"))
	h.must(os.Truncate(h.Path(name), size))
}

func (h *home) pipe(name string) {
	h.Mkdir(filepath.Dir(name))
	h.must(os.RemoveAll(h.Path(name)))
	h.must(unix.Mkfifo(h.Path(name), 0o644))
}

func (h *home) link(name, target string) {
	h.Mkdir(filepath.Dir(name))
	h.must(os.RemoveAll(h.Path(name)))
	h.must(os.Symlink(target, h.Path(name)))
}

func aliasBomb() string {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	return bomb
}

var badInputs = []struct {
	name    string
	prepare func(*home)
	// says is what the output must hold, and stopsAll is true when no other skill can be installed.
	says     string
	code     int
	stopsAll bool
}{
	{"large-file", func(h *home) { h.sparse(bad+"data", 257<<20) }, "limit of 256 MiB", 1, false},
	{"large-skill", func(h *home) { h.sparse(bad+"a", 200<<20); h.sparse(bad+"b", 200<<20); h.sparse(bad+"c", 200<<20) }, "limit of 512 MiB", 1, false},
	{"many-files", func(h *home) {
		h.Write(bad+"0", "")
		for i := range 10_000 {
			h.must(os.Link(h.Path(bad+"0"), h.Path(fmt.Sprint(bad, i+1))))
		}
	}, "limit of 10000 files", 1, false},
	{"deep-folders", func(h *home) { h.Write(bad+strings.Repeat("d/", 33)+"f", "") }, "limit of 32 folders", 1, false},
	{"large-instructions", func(h *home) { h.sparse(bad+"SKILL.md", 200<<20) }, "limit of 8 MiB", 1, false},
	{"large-frontmatter", func(h *home) { h.Write(bad+"SKILL.md", skillText("bad", strings.Repeat("# a comment\n", 30_000), "")) }, "limit of 256 KiB", 1, false},
	{"large-profile", func(h *home) { h.sparse(library+"/profiles/default.yaml", 4<<30) }, "limit of", 1, true},
	{"large-lock", func(h *home) { h.sparse(library+"/skills.lock", 4<<30) }, "", -1, true},
	{"large-adapter", func(h *home) { h.sparse(library+"/adapters/big.yaml", 4<<30) }, "", -1, true},
	{"large-settings", func(h *home) { h.sparse(".config/skills-manager/config.yaml", 4<<30) }, "limit of", 1, true},
	{"large-record", func(h *home) { h.sparse(stateDir+"/record.tsv", 4<<30) }, "limit of 1 GiB", 1, true},
	{"large-shared-file", func(h *home) { h.sparse(".codex/AGENTS.md", 4<<30) }, "limit of 64 MiB", 1, false},
	{"alias-bomb", func(h *home) { h.Write(bad+"SKILL.md", skillText("bad", aliasBomb()+"input-schema: *a11\n", "")) }, "", -1, false},
	{"alias-bomb-in-profile", func(h *home) { h.Write(library+"/profiles/default.yaml", aliasBomb()+"skills: *a11\n") }, "default.yaml", 1, true},
	{"deep-yaml", func(h *home) { h.Write(bad+"SKILL.md", skillText("bad", "a: "+strings.Repeat("[", 200_000)+"\n", "")) }, "", -1, false},
	{"link-loop-in-skill", func(h *home) { h.link(bad+"self", "."); h.link(bad+"a", "b"); h.link(bad+"b", "a") }, "self", 0, false},
	{"link-loop-in-library", func(h *home) { h.link(library+"/skills/group/up", "..") }, "", -1, false},
	{"link-loop-as-tool-folder", func(h *home) { h.link(".agents/skills", "skills") }, ".agents/skills", 1, false},
	{"link-fan-out", func(h *home) {
		for i := range 25 {
			h.link(fmt.Sprintf("%s%d/a", bad, i), fmt.Sprint("../", i+1))
			h.link(fmt.Sprintf("%s%d/b", bad, i), fmt.Sprint("../", i+1))
		}
	}, "limit of", 1, false},
	{"link-out-of-library", func(h *home) { h.link(bad+"out", h.Path(".codex/AGENTS.md")) }, "outside", 1, false},
	{"pipe-in-skill", func(h *home) { h.pipe(bad + "pipe") }, "pipe", 0, false},
	{"pipe-as-instructions", func(h *home) { h.pipe(bad + "SKILL.md") }, "bad", 1, false},
	{"pipe-as-single-file", func(h *home) { h.pipe(library + "/skills/pipe.SKILL.md") }, "", -1, false},
	{"pipe-as-profile", func(h *home) { h.pipe(library + "/profiles/default.yaml") }, "default.yaml", 1, true},
	{"pipe-as-adapter", func(h *home) { h.pipe(library + "/adapters/pipe.yaml") }, "", -1, true},
	{"pipe-as-lock", func(h *home) { h.pipe(library + "/skills.lock") }, "", -1, true},
	{"pipe-as-record", func(h *home) { h.pipe(stateDir + "/record.tsv") }, "not a regular file", 1, true},
	{"pipe-as-shared-file", func(h *home) { h.pipe(".codex/AGENTS.md") }, "not a regular file", 1, false},
	{"pipe-as-tool-folder", func(h *home) { h.pipe(".agents/skills") }, ".agents/skills", 1, false},
	{"pipe-in-the-way", func(h *home) { h.pipe(".claude/skills/bad") }, "special file", 1, false},
	{"pipe-as-own-skill", func(h *home) { h.pipe(".claude/skills/other/SKILL.md") }, "", 0, false},
}

// capped runs the product with 10 seconds of processor time, 400 MB of data and a minute to finish.
func (h *home) capped(args ...string) sandbox.Result {
	binary, err := sandbox.Binary()
	h.must(err)
	cmd := h.Program("sh", append([]string{"-c", `ulimit -t 10; ulimit -d 400000; exec "$@"`, "sh", binary}, args...)...)
	timer := time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() })
	defer timer.Stop()
	return h.Wait(cmd)
}

// A code of -1 accepts both a refusal and success.
func TestBadInputIsRefusedWithinCaps(t *testing.T) {
	t.Parallel()
	for _, c := range badInputs {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			h.furnish()
			h.Write(bad+"SKILL.md", skillText("bad", "", "text"))
			c.prepare(h)
			var result sandbox.Result
			for _, command := range []string{"validate", "status", "apply"} {
				if result = h.capped(command); result.Code != 0 && result.Code != 1 {
					t.Fatalf("%s: %.600s", command, result)
				}
			}
			if c.code >= 0 && result.Code != c.code || !strings.Contains(result.Stdout+result.Stderr, c.says) {
				t.Fatalf("want exit code %d and %q, got %.900s", c.code, c.says, result)
			}
			if !c.stopsAll && h.Read(".claude/skills/alpha/refs/a.md") != "one" {
				t.Fatal("the other skills were not installed")
			}
		})
	}
}
