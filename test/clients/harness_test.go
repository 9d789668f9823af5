//go:build clients

package clients

import (
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// newMachine returns a sandbox whose commands run outside the home, since clients also search parent folders.
func newMachine(t *testing.T) *sandbox.Sandbox {
	t.Helper()
	s := sandbox.New(t)
	s.Cwd = s.Mkdir(s.Root + "/work")
	return s
}

func eachClient(t *testing.T, test func(t *testing.T, c client)) {
	t.Helper()
	for _, c := range clients {
		t.Run(c.tool, func(t *testing.T) {
			t.Parallel()
			test(t, c)
		})
	}
}

// Without the product: the harness must see a missing skill as missing, and the repairs must be needed.
func TestClientsMissAwkwardFilesCopiedAsTheyAre(t *testing.T) {
	eachClient(t, func(t *testing.T, c client) {
		s := newMachine(t)
		place(t, s, c.global, awkward...)
		v := c.ask(t, s)
		listed := 0
		for _, f := range awkward {
			want := 1
			if slices.Contains(strings.Fields(f.missedBy), c.pkg.bin) {
				want = 0
			}
			if got := v.count(f.name); got != want {
				t.Errorf("%s is listed %d times, want %d", f.name, got, want)
			}
			listed += v.count(f.name)
		}
		t.Logf("lists %d of %d", listed, len(awkward))
	})
}

// Without the product: the harness must see a duplicate as a duplicate.
func TestCodexListsTwoCopiesTwice(t *testing.T) {
	s := newMachine(t)
	place(t, s, codex.global, plainSkill("twin"))
	place(t, s, ".agents/skills", plainSkill("twin"))
	if v := codex.ask(t, s); v.count("twin") != 2 {
		t.Errorf("listed: %q", v.skills)
	}
}

func TestOnlyLoopbackExists(t *testing.T) {
	run := runOffline(t, newMachine(t), nil, "node", "-p", "Object.keys(os.networkInterfaces()).join()")
	if run.Stdout != "lo\n" {
		t.Errorf("network interfaces: %s", run)
	}
}
