package property

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// fileNames collide with each other as files and folders, and between the library and the user.
var fileNames = []string{"notes.md", "refs", "refs/a.md", "refs/deep/b.md", "run.sh"}

func (w *world) writeSkill(name string) {
	dir := w.library + "/skills/" + name
	w.must(os.RemoveAll(w.Path(dir)))
	w.counter++
	keys := pick(w, []string{"", "", "", "activation: always\n", "activation: always\npriority: 1\n", "activation: glob\nglobs: ['*.go']\n"})
	w.Write(dir+"/SKILL.md", fmt.Sprintf("---\nname: %s\ndescription: Helps with %[1]s.\n%s---\n%s %d\n", name, keys, libraryMark, w.counter))
	for range w.IntN(3) {
		if file := dir + "/" + pick(w, fileNames); w.free(file) {
			w.Write(file, fmt.Sprintln(libraryMark, w.IntN(2)))
			w.must(os.Chmod(w.Path(file), pick(w, []os.FileMode{0o644, 0o755})))
		}
	}
	w.t.Logf("library: write %s %q", name, keys)
}

func (w *world) editLibrary() {
	name := pick(w, skillNames)
	switch w.IntN(8) {
	case 0:
		w.t.Logf("library: delete %s", name)
		w.must(os.RemoveAll(w.Path(w.library + "/skills/" + name)))
	case 1:
		w.t.Logf("library: break %s", name)
		w.Write(w.library+"/skills/"+name+"/SKILL.md", "---\nname: never closed "+libraryMark+"\n")
	default:
		w.writeSkill(name)
	}
}

// free reports whether a file can be made at a path with only real folders above it.
func (w *world) free(name string) bool {
	if _, err := os.Lstat(w.Path(name)); !os.IsNotExist(err) {
		return false
	}
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if info, err := os.Lstat(w.Path(dir)); err == nil && !info.IsDir() {
			return false
		}
	}
	return true
}

func (w *world) symlink(target, name string) {
	w.Mkdir(path.Dir(name))
	if err := os.Symlink(target, w.Path(name)); err != nil {
		w.t.Skipf("links cannot be made here: %v", err)
	}
}

func (w *world) touch(what, name string) {
	w.t.Logf("user: %s %s", what, name)
	w.touched = append(w.touched, name)
}

// addOwn puts something of the user's where a skill may go.
func (w *world) addOwn() {
	skill := pick(w, append([]string{"mine"}, skillNames...))
	dir, source := pick(w, w.skillDirs)+"/"+skill, w.Path(w.library+"/skills/"+skill)
	_, sourceErr := os.Stat(source)
	switch kind, rule := w.IntN(6), pick(w, w.ruleDirs)+"/"+skill+".md"; {
	case kind == 0 && w.free(rule):
		w.touch("write", rule)
		w.Write(rule, w.token())
	case !w.free(dir):
	case kind == 1:
		w.touch("link", dir)
		w.symlink(w.Path("elsewhere/"+w.token()), dir)
	case kind == 2 && sourceErr == nil:
		w.touch("copy from the library", dir)
		w.must(os.CopyFS(w.Path(dir), os.DirFS(source)))
	default:
		w.touch("write", dir)
		w.Write(dir+"/SKILL.md", "---\nname: "+skill+"\ndescription: Mine.\n---\n"+w.token())
	}
}

// addInside adds a file or a link to a skill's folder, whoever owns that.
func (w *world) addInside() {
	name := pick(w, w.skillDirs) + "/" + pick(w, skillNames) + "/" + pick(w, append([]string{"mine.txt", "cache/x/y"}, fileNames...))
	if !w.free(name) {
		return
	}
	if w.touch("add", name); w.IntN(5) == 0 {
		w.symlink(w.token(), name)
	} else {
		w.Write(name, w.token())
	}
}

// toolFile picks a regular file that a tool reads.
func (w *world) toolFile() (name string, found bool) {
	tree := w.visible()
	files := slices.DeleteFunc(slices.Sorted(maps.Keys(tree)), func(name string) bool { return !tree[name].Mode.IsRegular() || name == ".gitconfig" })
	if len(files) == 0 {
		return "", false
	}
	return pick(w, files), true
}

func (w *world) editFile() {
	if name, found := w.toolFile(); found {
		w.insertLine(name)
	}
}

func (w *world) editShared() {
	if name := pick(w, w.shared); !w.free(name) {
		w.insertLine(name)
	}
}

// insertLine writes between any two lines, so also inside a marked section.
func (w *world) insertLine(name string) {
	lines := strings.SplitAfter(w.Read(name), "\n")
	at := pick(w, []int{len(lines), 1 + w.IntN(len(lines))})
	line := "# " + w.token() + "\n"
	if before := lines[at-1]; before != "" && !strings.HasSuffix(before, "\n") {
		line = "\n" + line
	}
	w.touch(fmt.Sprint("edit line ", at, " of"), name)
	w.Write(name, strings.Join(slices.Insert(lines, at, line), ""))
}

func (w *world) deleteSomething() {
	name, found := w.toolFile()
	if w.IntN(2) == 0 || !found {
		name = pick(w, w.skillDirs) + "/" + pick(w, skillNames)
	}
	w.touch("delete", name)
	before := tokensIn(w.visible())
	w.must(os.RemoveAll(w.Path(name)))
	after := tokensIn(w.visible())
	maps.DeleteFunc(w.tokens, func(token string, _ bool) bool { return before[token] && !after[token] })
}
