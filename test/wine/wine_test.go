//go:build wine && linux

package wine

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

// binaryVariable holds the Windows build, and tells the test that it is inside its namespaces.
const binaryVariable = "SKILLS_MANAGER_WINDOWS_BIN"

func TestWalkThrough(t *testing.T) {
	if os.Getenv(binaryVariable) == "" {
		runOffline(t)
		return
	}
	if err := sandbox.EnterOffline(); err != nil {
		t.Fatal(err)
	}
	w := newWindows(t)
	const skill = ".skills-manager/skills/readme-generator/"
	w.Mkdir(w.in(".trae"))
	w.says("Found 1 tool: trae", "init")
	w.Write(w.in(skill+"skill.yaml"), "\ufeffid: readme-generator\r\nname: README 生成器\r\ndescription: 为项目生成 README。\r\n")
	w.Write(w.in(skill+"prompt.md"), "根据项目结构生成 README。\r\n")
	w.Write(w.in(skill+"模板/short.md"), "one")
	before := w.visible()

	w.says("+根据项目结构生成 README", "apply", "readme-generator", "--tools", "trae", "--preview")
	w.unchanged(before)
	w.says("3 installed", "apply", "readme-generator", "--tools", "trae,cline,continue")
	for _, tool := range []string{".trae", ".cline", ".continue"} {
		w.holds(tool+"/skills/readme-generator/SKILL.md", "---\nname: readme-generator\ndescription: 为项目生成 README。\n")
	}
	w.says("Nothing to change, 3 up to date", "apply")

	t.Log("an update keeps what the user added, and undo reverses it")
	w.Write(w.in(".trae/skills/readme-generator/模板/mine.txt"), "mine")
	w.Write(w.in(skill+"模板/short.md"), "two")
	w.says("3 updated", "apply")
	w.holds(".trae/skills/readme-generator/模板/short.md", "two")
	w.holds(".trae/skills/readme-generator/模板/mine.txt", "mine")
	w.says("", "undo")
	w.holds(".trae/skills/readme-generator/模板/short.md", "one")
	w.Write(w.in(skill+"模板/short.md"), "one")

	t.Log("an edit is a conflict, and --force backs it up")
	w.Write(w.in(".cline/skills/readme-generator/模板/short.md"), "uno")
	if result := w.try("apply"); result.Code != 1 || !strings.Contains(result.Stderr, "edited since it was written") {
		t.Fatal(result)
	}
	w.says("backups", "apply", "--force")

	t.Log("a shared file keeps its line endings")
	const settings = "model: x\r\nread:\r\n  - notes.md\r\n"
	w.Write(w.in(".aider.conf.yml"), settings)
	w.says("installed", "apply", "--tools", "aider")
	w.holds(".aider.conf.yml", "aider.md\"\r\n")
	w.says("removed", "remove", "--all")
	if now := w.Read(w.in(".aider.conf.yml")); now != settings {
		t.Fatalf("the settings came back as %q", now)
	}
	w.must(os.Remove(w.in(".aider.conf.yml")))
	w.holds(".trae/skills/readme-generator/模板/mine.txt", "mine")
	w.must(os.RemoveAll(w.in(".trae/skills")))
	w.unchanged(before)

	t.Log("a project on another drive")
	w.Cwd = w.Mkdir(filepath.Join(w.Root, "d", "p"))
	w.must(os.Symlink(filepath.Dir(w.Cwd), filepath.Join(w.prefix, "dosdevices", "d:")))
	w.Write(filepath.Join(w.Cwd, ".skills-manager/skills/a/SKILL.md"), "---\nname: a\ndescription: Does a.\n---\nText\n")
	w.says(`D:\\p\\.claude\\skills\\a`, "apply", "a", "--project", "--tools", "claude-code", "--json")
	w.holds(filepath.Join(w.Cwd, ".skills-manager/installed.tsv"), "\t.claude/skills/a\t")
	w.says("", "apply", "--project", "--check")

	t.Log("a folder of the user's whose name differs only in case is not overwritten")
	w.Write(filepath.Join(w.Cwd, ".claude/skills/B/SKILL.md"), "mine")
	w.Write(filepath.Join(w.Cwd, ".skills-manager/skills/b/SKILL.md"), "---\nname: b\ndescription: Does b.\n---\nText\n")
	if result := w.try("apply", "b", "--project", "--tools", "claude-code"); result.Code != 1 || !strings.Contains(result.Stderr, "in the way") {
		t.Fatal(result)
	}
	w.holds(filepath.Join(w.Cwd, ".claude/skills/B/SKILL.md"), "mine")
}

// runOffline builds for Windows and runs the test again with no network. Its end takes Wine's servers with it.
func runOffline(t *testing.T) {
	for _, program := range []string{"wine", linker} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	binary := filepath.Join(t.TempDir(), "skills-manager.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", binary, "./cmd/skills-manager")
	build.Dir, build.Env = sandbox.Checkout(), append(os.Environ(), "GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), binaryVariable+"="+binary)
	if err := sandbox.Offline(cmd); err != nil {
		t.Skip(err)
	}
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Skipf("namespaces are unavailable: %v", err)
	}
	if t.Logf("%s", out); err != nil {
		t.Fatal(err)
	}
}
