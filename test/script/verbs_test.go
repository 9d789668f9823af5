package script

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

type snapshotsKey struct{}

func init() {
	// sm ARGS: run skills-manager; `! sm` wants exit code 1.
	verbs["sm"] = func(ts *testscript.TestScript, neg bool, args []string) {
		want := 0
		if neg {
			want = 1
		}
		runProduct(ts, want, args)
	}
	// exits CODE ARGS: run skills-manager and want that exit code.
	verbs["exits"] = func(ts *testscript.TestScript, _ bool, args []string) {
		want, err := strconv.Atoi(args[0])
		ts.Check(err)
		runProduct(ts, want, args[1:])
	}
	// write FILE TEXT and append FILE TEXT: TEXT takes Go's escapes.
	verbs["write"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(sandbox.WriteFile(ts.MkAbs(args[0]), unescape(ts, args[1])))
	}
	verbs["append"] = func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(sandbox.WriteFile(ts.MkAbs(args[0]), ts.ReadFile(args[0])+unescape(ts, args[1])))
	}
	// holds FILE TEXT: the file is exactly TEXT.
	verbs["holds"] = func(ts *testscript.TestScript, _ bool, args []string) {
		if got, want := ts.ReadFile(args[0]), unescape(ts, args[1]); got != want {
			ts.Fatalf("%s holds %q, want %q", args[0], got, want)
		}
	}
	// skill DIR [FRONTMATTER...]: write a valid SKILL.md, named after its folder.
	verbs["skill"] = func(ts *testscript.TestScript, _ bool, args []string) {
		name := filepath.Base(args[0])
		keys := strings.Join(append([]string{"name: " + name, "description: Does the job of " + name + "."}, args[1:]...), "\n")
		ts.Check(sandbox.WriteFile(filepath.Join(ts.MkAbs(args[0]), "SKILL.md"), "---\n"+keys+"\n---\n\nText of "+name+".\n"))
	}
	// snapshot NAME DIR: remember a tree. unchanged NAME DIR: it is the same now. Our own state and cache are left out.
	verbs["snapshot"] = func(ts *testscript.TestScript, _ bool, args []string) { snapshots(ts)[args[0]] = readTree(ts, args[1]) }
	verbs["unchanged"] = func(ts *testscript.TestScript, _ bool, args []string) {
		before, ok := snapshots(ts)[args[0]]
		if diff := before.Diff(readTree(ts, args[1])); !ok || len(diff) > 0 {
			ts.Fatalf("%s differs from the snapshot %s:\n%s", args[1], args[0], strings.Join(diff, "\n"))
		}
	}
	// islink PATH and isexec PATH.
	verbs["islink"] = modeVerb(func(mode os.FileMode) bool { return mode&os.ModeSymlink != 0 })
	verbs["isexec"] = modeVerb(func(mode os.FileMode) bool { return mode&0o100 != 0 })
	// json PATH VALUE: stdout is JSON, with VALUE at a dotted PATH. In a list, a step is an index, or the id or name of an item.
	verbs["json"] = func(ts *testscript.TestScript, _ bool, args []string) {
		var value any
		ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
		for step := range strings.SplitSeq(args[0], ".") {
			value = descend(value, step)
		}
		if got := fmt.Sprint(value); got != args[1] {
			ts.Fatalf("%s is %s, want %s", args[0], got, args[1])
		}
	}
}

func descend(value any, step string) any {
	if object, ok := value.(map[string]any); ok {
		return object[step]
	}
	list, _ := value.([]any)
	for i, item := range list {
		if strconv.Itoa(i) == step || descend(item, "id") == step || descend(item, "name") == step {
			return item
		}
	}
	return nil
}

func runProduct(ts *testscript.TestScript, want int, args []string) {
	code := 0
	if err := ts.Exec(ts.Getenv("SM"), args...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = exit.ExitCode()
	}
	if code != want {
		ts.Fatalf("exit code %d, want %d", code, want)
	}
}

func unescape(ts *testscript.TestScript, s string) string {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(s, `"`, `\"`) + `"`)
	ts.Check(err)
	return text
}

func snapshots(ts *testscript.TestScript) map[string]sandbox.Tree {
	return ts.Value(snapshotsKey{}).(map[string]sandbox.Tree)
}

func readTree(ts *testscript.TestScript, dir string) sandbox.Tree {
	tree, err := sandbox.ReadTree(ts.MkAbs(dir), ".local", ".cache")
	ts.Check(err)
	return tree
}

func modeVerb(has func(os.FileMode) bool) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, neg bool, args []string) {
		info, err := os.Lstat(ts.MkAbs(args[0]))
		ts.Check(err)
		if has(info.Mode()) == neg {
			ts.Fatalf("%s has the mode %v", args[0], info.Mode())
		}
	}
}
