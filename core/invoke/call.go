package invoke

import (
	"encoding/json"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// MaxInputBytes is the largest input that a handler is given.
const MaxInputBytes = 4 << 20

// Call is a checked request to run a handler.
type Call struct {
	Skill   string          `json:"skill"`
	Tool    string          `json:"tool"`
	Handler string          `json:"handler"`
	Input   json.RawMessage `json:"input"`

	skill *skill.Skill
}

// Prepare checks that a skill's handler can run here with this input. The tool may be left empty
// when the skill has only one. Trust and Requires are for the caller to check.
func Prepare(s *skill.Skill, tool string, input json.RawMessage) (*Call, error) {
	handler, err := handlerFile(s)
	if err != nil {
		return nil, err
	}
	chosen, err := chooseTool(s, tool)
	if err != nil {
		return nil, err
	}
	if len(input) > MaxInputBytes {
		return nil, fault.Usage("the input is larger than the limit of %d MiB", MaxInputBytes>>20).Next("pass the path of a file instead")
	}
	if input, err = checkInput(s.ID, chosen.InputSchema, input); err != nil {
		return nil, err
	}
	return &Call{Skill: s.ID, Tool: chosen.Name, Handler: handler.Path, Input: input, skill: s}, nil
}

func handlerFile(s *skill.Skill) (tree.File, error) {
	handler, found := s.Files.Find(path.Clean(strings.ReplaceAll(s.Handler, `\`, "/")))
	switch {
	case s.Handler == "":
		return handler, fault.New("%s has no handler", s.ID).Next("print its instructions with `skills-manager render %s`", s.ID)
	case s.Disabled:
		return handler, fault.New("%s is disabled", s.ID).Next("remove `enabled: false` with `skills-manager edit %s`", s.ID)
	case len(s.OS) > 0 && !slices.Contains(s.OS, runtime.GOOS):
		return handler, fault.New("%s runs only on %s", s.ID, strings.Join(s.OS, ", "))
	case !found:
		return handler, fault.New("the handler %s is not a file of the skill %s", s.Handler, s.ID).Next("put it in the skill's folder")
	case !isModule(handler.Path) && !handler.Executable() && runtime.GOOS != "windows":
		return handler, fault.New("the handler %s of %s is not executable", s.Handler, s.ID).Next("run `chmod +x` on it")
	}
	return handler, nil
}

func isModule(file string) bool {
	return slices.Contains([]string{".js", ".cjs", ".mjs"}, strings.ToLower(path.Ext(file)))
}

func chooseTool(s *skill.Skill, name string) (Tool, error) {
	tools := slices.DeleteFunc(Tools(s), func(tool Tool) bool { return !tool.Runnable })
	if name == "" && len(tools) == 1 {
		return tools[0], nil
	}
	if tool, found := find(tools, name); found {
		return tool, nil
	}
	var names []string
	for _, tool := range tools {
		names = append(names, tool.Name)
	}
	problem := fault.Usage("%s has several tools", s.ID)
	if name != "" {
		problem = fault.Usage("%s has no tool %q%s", s.ID, name, text.DidYouMean(name, names))
	}
	return Tool{}, problem.Next("choose one with --tool: %s", text.List(names, 20))
}

// Requires is what the call needs of the machine: what the skill states, and Node for a module.
func (c *Call) Requires() skill.Requires {
	requires := c.skill.Requires
	if isModule(c.Handler) && !slices.Contains(requires.Bins, "node") {
		requires.Bins = append([]string{"node"}, requires.Bins...)
	}
	return requires
}

// environment holds what programs need to start, and the variables that the skill requires.
func (c *Call) environment(skillDir string) []string {
	var env []string
	for _, name := range slices.Concat([]string{
		"PATH", "HOME", "TMPDIR", "LANG", "LC_ALL", "TZ",
		"SystemRoot", "ComSpec", "PATHEXT", "USERPROFILE", "TEMP", "TMP",
	}, c.skill.Requires.Env) {
		if value, set := os.LookupEnv(name); set {
			env = append(env, name+"="+value)
		}
	}
	return append(env, "SKILL_NAME="+c.Skill, "SKILL_TOOL="+c.Tool, "SKILL_DIR="+skillDir)
}
