package script

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func init() {
	// substitute FILE OLD NEW...: replace the first of each OLD, which must be there.
	verbs["substitute"] = func(ts *testscript.TestScript, _ bool, args []string) {
		content := ts.ReadFile(args[0])
		for pair := range slices.Chunk(args[1:], 2) {
			if !strings.Contains(content, pair[0]) {
				ts.Fatalf("%s does not hold %q", args[0], pair[0])
			}
			content = strings.Replace(content, pair[0], pair[1], 1)
		}
		ts.Check(sandbox.WriteFile(ts.MkAbs(args[0]), content))
	}
}
