package mcp_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/test/sandbox"
)

type extensionParams struct {
	sdk.ParamsBase
	URI    string `json:"uri,omitempty"`
	Cursor string `json:"cursor,omitempty"`
}

type extensionResult struct {
	sdk.ResultBase
	ResultType string  `json:"resultType"`
	TTL        *int    `json:"ttlMs"`
	CacheScope string  `json:"cacheScope"`
	NextCursor string  `json:"nextCursor"`
	Skills     []entry `json:"skills"`
	Skill      entry   `json:"skill"`
}

type entry struct {
	URI         string         `json:"uri"`
	Frontmatter map[string]any `json:"frontmatter"`
	Resources   []struct {
		URI    string `json:"uri"`
		Digest string `json:"digest"`
		Size   int    `json:"size"`
	} `json:"resources"`
}

func codeOf(err error) int64 {
	if wire, ok := errors.AsType[*jsonrpc.Error](err); ok {
		return wire.Code
	}
	return 0
}

func (c *client) extension(method string, params extensionParams) (*extensionResult, error) {
	result, err := sdk.CallCustomMethod[*extensionParams, *extensionResult](c.t.Context(), c.ClientSession, method, &params)
	if err == nil && (result.ResultType != "complete" || result.TTL == nil || result.CacheScope != "private") {
		c.t.Errorf("%s lacks a required field: %+v", method, result)
	}
	return result, err
}

// loadAll does what the extension asks of a host: it pages through the listing and verifies every file against its entry.
func (c *client) loadAll() map[string]entry {
	entries := map[string]entry{}
	for cursor := ""; ; {
		page, err := c.extension("skills/list", extensionParams{Cursor: cursor})
		must(c.t, err)
		for _, e := range page.Skills {
			name := fmt.Sprint(e.Frontmatter["name"])
			if _, repeated := entries[name]; repeated || e.URI != "skill://"+name+"/SKILL.md" || e.Frontmatter["description"] == nil {
				c.t.Errorf("bad entry %+v", e)
			}
			entries[name] = e
			c.verify(e)
		}
		if cursor = page.NextCursor; cursor == "" {
			return entries
		}
	}
}

var frontmatter = regexp.MustCompile(`(?s)\A---\r?\n(.*?\n)---`)

func (c *client) verify(e entry) {
	single, err := c.extension("skills/get", extensionParams{URI: e.URI})
	must(c.t, err)
	if !reflect.DeepEqual(single.Skill, e) {
		c.t.Errorf("skills/get gives %+v, but skills/list %+v", single.Skill, e)
	}
	var parsed map[string]any
	for _, file := range e.Resources {
		result, err := c.ReadResource(c.t.Context(), &sdk.ReadResourceParams{URI: file.URI})
		must(c.t, err)
		data := append([]byte(result.Contents[0].Text), result.Contents[0].Blob...)
		if len(data) != file.Size || fmt.Sprintf("sha256:%x", sha256.Sum256(data)) != file.Digest || !strings.HasPrefix(file.URI, strings.TrimSuffix(e.URI, "SKILL.md")) {
			c.t.Errorf("%s is not what its entry says", file.URI)
		}
		if file.URI == e.URI {
			root, err := yamldoc.Parse(string(frontmatter.FindSubmatch(data)[1]))
			must(c.t, err)
			spelt, err := yamldoc.JSON(root)
			must(c.t, errors.Join(err, json.Unmarshal(spelt, &parsed)))
		}
	}
	if !reflect.DeepEqual(parsed, e.Frontmatter) {
		c.t.Errorf("%s has the frontmatter %v, but its entry %v", e.URI, parsed, e.Frontmatter)
	}
}

func TestSkillsExtension(t *testing.T) {
	s := smallLibrary(t)
	s.Write(skills+"awkward/skill.md", "\ufeff\r\n---\r\nname: Other Name\r\ndescription: Use when: asked\r\nextra: {a: [1, true]}\r\n---\r\nBody\r\n")
	s.Write(skills+"awkward/资料/50% #1 (a&b)+c=d@e.md", "odd name")
	s.Write(skills+"split/skill.yaml", "description: Two files.\n")
	s.Write(skills+"split/prompt.md", "Body\n")
	s.Write(skills+"single.SKILL.md", "No frontmatter.\n")
	writeSkill(s, "huge", "Has too many files.", "", "HUGE STEPS")
	for i := range 512 {
		s.Write(fmt.Sprintf("%shuge/%d", skills, i), "")
	}
	c := start(t, s)
	if capabilities := c.InitializeResult().Capabilities; capabilities.Extensions["io.modelcontextprotocol/skills"] == nil || capabilities.Resources == nil {
		t.Errorf("the capabilities are %+v", capabilities)
	}
	entries := c.loadAll()
	if len(entries) != 8 || len(entries["release"].Resources) != 4 || entries["awkward"].Frontmatter["extra"] == nil || entries["wipe"].Frontmatter["disable-model-invocation"] != true {
		t.Errorf("the entries are %+v", entries)
	}
	for _, uri := range []string{"", "skill://gone/SKILL.md", "skill://release", "skill://release/logo.png", "skill://huge/SKILL.md"} {
		if _, err := c.extension("skills/get", extensionParams{URI: uri}); codeOf(err) != -32602 {
			t.Errorf("%q gave %v", uri, err)
		}
	}
	if _, err := c.extension("skills/list", extensionParams{Cursor: "?"}); codeOf(err) != -32602 {
		t.Errorf("a bad cursor gave %v", err)
	}
	c.expect("activate_skill", `{"skillName": "huge"}`, "HUGE STEPS")
}

func TestEveryCorpusSkillVerifies(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	count := copyCorpus(t, s)
	if entries := start(t, s).loadAll(); len(entries) != count {
		t.Errorf("%d of %d skills are listed", len(entries), count)
	}
}
