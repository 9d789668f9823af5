package invoke

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/skills-manager/skills-manager/core/skill"
)

//go:embed host.cjs
var nodeHost []byte

// nodeRequest is what host.cjs reads from its standard input.
type nodeRequest struct {
	Handler    string          `json:"handler"`
	ResultFile string          `json:"resultFile"`
	Task       json.RawMessage `json:"task"`
	Context    nodeContext     `json:"context"`
	Skill      nodeSkill       `json:"skill"`
}

type nodeContext struct {
	Tool        string `json:"tool"`
	ProjectRoot string `json:"projectRoot"`
}

type nodeSkill struct {
	*skill.Skill
	Body string `json:"body"`
	Dir  string `json:"dir"`
}

// nodeCommand runs a module. Its result goes to a file, so that whatever it prints is only a log.
func (c *Call) nodeCommand(ctx context.Context, workDir, skillDir, hostFile, resultFile string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "node", hostFile)
	cmd.Stdin = bytes.NewReader(encode(nodeRequest{
		Handler:    filepath.Join(skillDir, c.Handler),
		ResultFile: resultFile,
		Task:       c.Input,
		Context:    nodeContext{Tool: c.Tool, ProjectRoot: workDir},
		Skill:      nodeSkill{Skill: c.skill, Body: c.skill.Body, Dir: skillDir},
	}))
	return cmd
}

func readResult(resultFile string, into io.Writer) error {
	file, err := os.Open(resultFile)
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it ended before execute returned")
	} else if err != nil {
		return err
	}
	defer file.Close()
	_, err = io.Copy(into, file)
	return err
}
