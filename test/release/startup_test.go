package release

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// Every command pays for the initialisation of every linked package. Allocations
// stand in for its time, because they are the same on a busy machine.
const (
	maxInitAllocations    = 12_000
	maxPackageAllocations = 2_500
)

func TestInitialisationStaysCheap(t *testing.T) {
	s := sandbox.New(t)
	s.Setenv("GODEBUG", "inittrace=1")
	total := 0
	for line := range strings.Lines(s.Run("version").Stderr) {
		var name string
		var at, clock float64
		var size, allocations int
		if _, err := fmt.Sscanf(line, "init %s @%f ms, %f ms clock, %d bytes, %d allocs", &name, &at, &clock, &size, &allocations); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		if total += allocations; allocations > maxPackageAllocations {
			t.Errorf("%s makes %d allocations at start-up", name, allocations)
		}
	}
	if total == 0 || total > maxInitAllocations {
		t.Errorf("start-up makes %d allocations, and the budget is %d", total, maxInitAllocations)
	}
}

func TestNoSlowLibraryIsLinked(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./cmd/skills-manager")
	list.Dir = sandbox.Checkout()
	linked, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, slow := range []string{"alecthomas/chroma", "glamour", "santhosh-tekuri/jsonschema", "bleve", "gitleaks", "tiktoken", "chromedp"} {
		if strings.Contains(string(linked), slow) {
			t.Errorf("%s is linked, and slows every command", slow)
		}
	}
}
