package mcpskill

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
)

func TestSkillDescribesEachTool(t *testing.T) {
	tool := skill.EmbeddedTool{
		Description: "Reads: a file.\n---\n# Not a heading",
		InputSchema: json.RawMessage(`{"type":"object","required":["paths","mode","depth"],"properties":{
			"paths":{"type":"array","items":{"type":"string"}},"mode":{"enum":["text","raw"]},"depth":{"type":"integer","minimum":2},"quiet":{"type":"boolean"}}}`),
	}
	for count, file := range map[int]string{2: skill.MainFile, 60: referenceFile} {
		var server Server
		for i := range count {
			tool.Name = fmt.Sprintf("read: %d", i)
			server.Tools = append(server.Tools, tool)
		}
		files := server.Skill("My Files")
		s, err := skill.Read("mcp-my-files", "origin", files)
		if err != nil || len(s.Repairs()) > 0 || len(s.Tools) != count || s.Tools[1] != "read: 1" {
			t.Fatalf("read %+v, %v", s, err)
		}
		page, _ := files.Find(file)
		for _, want := range []string{`{"depth":2,"mode":"text","paths":["<paths>"]}`, "- `quiet` (boolean)", "> # Not a heading"} {
			if strings.Count(string(page.Data), want) != count {
				t.Errorf("%s lacks %s:\n%s", file, want, page.Data)
			}
		}
	}
}
