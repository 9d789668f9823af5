// Package script runs the end-to-end scripts in testdata/script against the real binary.
package script

import (
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

var update = flag.Bool("update", false, "rewrite the golden files in the scripts")

// verbs holds the commands that scripts have beyond testscript's own. Other files add theirs in init.
var verbs = map[string]func(ts *testscript.TestScript, neg bool, args []string){}

// TestScripts gives each script a scratch home at $HOME ($WORK/home), where it starts. $LIB is the personal library.
func TestScripts(t *testing.T) {
	binary, err := sandbox.Binary()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join(sandbox.Checkout(), "testdata", "script"),
		Cmds:          verbs,
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			home, err := sandbox.NewHome(env.WorkDir)
			if err != nil {
				return err
			}
			for _, entry := range home.Env {
				name, value, _ := strings.Cut(entry, "=")
				env.Setenv(name, value)
			}
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("SM", binary)
			env.Setenv("LIB", home.Library())
			// The same folders on every system, so that scripts can name them.
			if runtime.GOOS != "linux" {
				env.Setenv("XDG_CONFIG_HOME", home.Path(".config"))
				env.Setenv("XDG_STATE_HOME", home.Path(".local/state"))
				env.Setenv("XDG_DATA_HOME", home.Path(".local/share"))
				env.Setenv("XDG_CACHE_HOME", home.Path(".cache"))
			}
			env.Cd = home.Dir
			env.Values[snapshotsKey{}] = map[string]sandbox.Tree{}
			return nil
		},
	})
}
