package script

import (
	"os"
	"regexp"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

func init() {
	// waive [ARGS]: run the waiver command that the last output offers.
	verbs["waive"] = func(ts *testscript.TestScript, _ bool, args []string) {
		offered := regexp.MustCompile("`skills-manager (validate --waive [^`]+)`").FindStringSubmatch(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
		if offered == nil {
			ts.Fatalf("no waiver was offered")
		}
		runProduct(ts, 0, append(strings.Fields(offered[1]), args...))
	}
	// offpath: take the product's folder, which comes first, off PATH.
	verbs["offpath"] = func(ts *testscript.TestScript, _ bool, _ []string) {
		_, rest, _ := strings.Cut(ts.Getenv("PATH"), string(os.PathListSeparator))
		ts.Setenv("PATH", rest)
	}
}
