package property

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

const (
	stateDir = ".local/state/skills-manager"
	// libraryMark stands in every text that comes from the library.
	libraryMark = "FROM-LIBRARY"
)

var (
	skillNames   = []string{"alpha", "beta", "gamma", "delta"}
	tokenPattern = regexp.MustCompile(`USER-\d+;`)
)

// layout is where the tools of one scope keep things, relative to the home.
type layout struct {
	name, library string
	flags, tools  []string
	skillDirs     []string
	ruleDirs      []string
	shared        []string
	// links maps a link of the user's to its target.
	links map[string]string
}

var layouts = []layout{
	{
		name: "user", library: ".skills-manager",
		tools:     []string{"claude-code", "codex", "continue", "gemini-cli", "aider"},
		skillDirs: []string{".claude/skills", ".agents/skills", "dotfiles/skills"},
		ruleDirs:  []string{".claude/rules", ".continue/rules"},
		shared:    []string{".codex/AGENTS.md", "dotfiles/GEMINI.md", "dotfiles/aider.yml"},
		links:     map[string]string{".continue/skills": "../dotfiles/skills", ".gemini/GEMINI.md": "../dotfiles/GEMINI.md", ".aider.conf.yml": "dotfiles/aider.yml"},
	},
	{
		name: "project", library: "work/.skills-manager", flags: []string{"--project"},
		tools:     []string{"claude-code", "agents-md", "amazon-q", "aider"},
		skillDirs: []string{"work/.claude/skills"},
		ruleDirs:  []string{"work/.amazonq/rules", "work/.claude/rules"},
		shared:    []string{"work/AGENTS.md", "work/.aider.conf.yml"},
	},
}

// world is one home, and what its user knows to be in it.
type world struct {
	*sandbox.Sandbox
	*rand.Rand
	layout
	t *testing.T
	// tokens holds each piece of text that the user wrote and has not deleted.
	tokens  map[string]bool
	counter int
	// initial is the home before the first command, and touched the paths that the user has changed since.
	initial sandbox.Tree
	touched []string
	// steps has an entry for each command in the undo history.
	steps []step
}

type step struct{ before, after sandbox.Tree }

func newWorld(t *testing.T, l layout, seed uint64) *world {
	w := &world{Sandbox: sandbox.New(t), Rand: rand.New(rand.NewPCG(seed, 1)), layout: l, t: t, tokens: map[string]bool{}}
	w.Setenv("XDG_STATE_HOME", w.Path(".local/state"))
	w.Setenv("XDG_CACHE_HOME", w.Path(".cache"))
	w.Setenv("XDG_CONFIG_HOME", w.Path(".config"))
	w.Setenv("XDG_DATA_HOME", w.Path("data"))
	for _, dir := range []string{".local/state", ".cache", ".config", "data", "dotfiles/skills", ".claude", ".codex"} {
		w.Mkdir(dir)
	}
	w.Cwd = w.Mkdir("work")
	w.Write(l.library+"/profiles/default.yaml", "tools: ["+strings.Join(l.tools, ", ")+"]\n")
	for _, name := range skillNames {
		w.writeSkill(name)
	}
	for _, link := range slices.Sorted(maps.Keys(l.links)) {
		w.symlink(l.links[link], link)
	}
	for _, name := range l.shared {
		w.writeShared(name)
	}
	for range w.IntN(4) {
		w.addOwn()
	}
	w.initial, w.touched = w.visible(), nil
	return w
}

func (w *world) writeShared(name string) {
	spellings := []string{"# Mine\n\n%s\n", "%s", "\ufeff# Mine\r\n%s\r\n", "%s\n\n\n"}
	if strings.HasSuffix(name, ".yml") {
		spellings = []string{"model: x # %s\n", "read: notes.md\n# %s", "# %s\r\nread:\r\n  - notes.md\r\n", "read: [a.md, b.md] # %s\n", "# %s\nread:\n"}
	}
	if w.IntN(5) > 0 {
		w.Write(name, fmt.Sprintf(pick(w, spellings), w.token()))
		w.must(os.Chmod(w.Path(name), pick(w, []os.FileMode{0o600, 0o644, 0o664})))
	}
}

func pick[T any](w *world, from []T) T { return from[w.IntN(len(from))] }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) token() string {
	w.counter++
	token := fmt.Sprintf("USER-%d;", w.counter)
	w.tokens[token] = true
	return token
}

// visible is all that tools and the user see: the home without the library and the product's own folders.
func (w *world) visible() sandbox.Tree {
	return w.Snapshot(".", w.library, stateDir, ".cache/skills-manager", ".config/skills-manager")
}

func tokensIn(tree sandbox.Tree) map[string]bool {
	found := map[string]bool{}
	for _, entry := range tree {
		for _, token := range tokenPattern.FindAllString(entry.Content, -1) {
			found[token] = true
		}
	}
	return found
}

// leaves is a tree without its folders.
func leaves(tree sandbox.Tree) sandbox.Tree {
	tree = maps.Clone(tree)
	maps.DeleteFunc(tree, func(_ string, entry sandbox.Entry) bool { return entry.Mode.IsDir() })
	return tree
}

func (w *world) historyLength() int {
	entries, _ := os.ReadDir(w.Path(stateDir + "/history"))
	return len(entries)
}
