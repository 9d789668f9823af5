package mcp_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func smallLibrary(t *testing.T) *sandbox.Sandbox {
	t.Parallel()
	s := sandbox.New(t)
	writeSkill(s, "release", "Cuts a release and tags the version.", "dependencies: [changelog, gone]\nrelatedSkills: [announce]\n", "RELEASE STEPS")
	writeSkill(s, "changelog", "Writes the changelog.", "skillType: composite\ndependencies: [release, wipe]\n", "CHANGELOG STEPS")
	writeSkill(s, "announce", "Posts news to the blog.", "embeddedTools: [{name: post, description: Publishes it}]\n", "ANNOUNCE STEPS")
	writeSkill(s, "wipe", "Drops the production database.", "disableAutoInvoke: true\n", "WIPE STEPS")
	writeSkill(s, "greet", "Greets somebody.", "parameters: [{name: who, required: true}, {name: times, type: number, default: 2}]\n", "Greet {{who}} {{times}} times.")
	s.Write(skills+"release/references/check list.md", "\xff\xfeo\x00k\x00")
	s.Write(skills+"release/logo.png", "\x89PNG\r\n\x1a\n\x00\x00")
	s.Write(skills+"release/empty", "")
	s.Write(skills+"broken/SKILL.md", "---\nname: broken\n")
	s.Write(".skills-manager/private.txt", "PRIVATE")
	return s
}

func TestListAndSearch(t *testing.T) {
	c := start(t, smallLibrary(t))
	if got := c.tools(); !slices.Equal(got, libraryTools) {
		t.Errorf("the tools are %v", got)
	}
	c.expect("list_skills", `{}`, "5 skills", "- release: Cuts", "- wipe (only when the user asks", "!broken", "!code-reviewer")
	c.expect("search_skills", `{"keyword": "tagging versions", "limit": 1}`, "- release:", "!changelog")
	c.expect("search_skills", `{"keyword": "penguin"}`, "No skill matches")
	c.expect("search_skills", `{"keyword": 7}`, "error:")
	c.expect("search-skills", `{}`, "error:", "keyword")
}

func TestActivation(t *testing.T) {
	c := start(t, smallLibrary(t))
	c.expect("activate_skill", `{"skillName": "release"}`,
		"RELEASE STEPS", "CHANGELOG STEPS", "WIPE STEPS", "references/check list.md", "not available: gone", "- announce:", "!ANNOUNCE STEPS")
	c.expect("activate_skill", `{"skillName": "announce"}`, "- post: Publishes it", "no handler")
	c.expect("activate_skill", `{"skillName": "relase"}`, "error:", `did you mean "release"`)
	c.expect("activate_skill", `{"skillName": "broken"}`, "error:", "never closed")
	c.expect("activate_skills_by_context", `{"context": "cut a release for version 2"}`, "RELEASE STEPS", "CHANGELOG STEPS", "!WIPE STEPS")
	c.expect("activate_skills_by_context", `{"context": "wipe: drop the production database"}`, "none was activated")
	c.expect("activate_skills_by_context", `{"context": "what should I cook tonight"}`, "none was activated")
}

func TestResourcesStayInTheirSkill(t *testing.T) {
	s := smallLibrary(t)
	c := start(t, s)
	c.expect("get_skill_resource", `{"skillName": "release", "resourcePath": "./references/check list.md"}`, "ok\n")
	c.expect("get_skill_resource", `{"skillName": "release", "resourcePath": "logo.png"}`, "ImageContent")
	for _, path := range []string{"../../private.txt", `..\..\private.txt`, "../wipe/SKILL.md", s.Path(".skills-manager/private.txt"), "", "references"} {
		arguments, err := json.Marshal(map[string]string{"skillName": "release", "resourcePath": path})
		must(t, err)
		c.expect("get_skill_resource", string(arguments), "error:", "!PRIVATE", "!WIPE STEPS")
	}
	for _, uri := range []string{"skill://release/../../private.txt", "skill://release/%2e%2e/wipe/SKILL.md", "skill://../private.txt", "file:///private.txt"} {
		if _, err := c.ReadResource(t.Context(), &sdk.ReadResourceParams{URI: uri}); codeOf(err) != -32602 {
			t.Errorf("%s gave %v", uri, err)
		}
	}
}

func TestProfileLimitsWhatIsServed(t *testing.T) {
	s := smallLibrary(t)
	s.Write(".skills-manager/profiles/news.yaml", "skills: [announce, debugging]\n")
	c := start(t, s, "--profile", "news")
	c.expect("list_skills", `{}`, "2 skills", "announce", "debugging")
	c.expect("activate_skill", `{"skillName": "wipe"}`, "error:", "!WIPE STEPS")
	if result := s.Try("mcp", "--profile", "nwes"); result.Code == 0 || !strings.Contains(result.Stderr, "news") {
		t.Error(result)
	}
}

func TestParametersBecomeAPrompt(t *testing.T) {
	c := start(t, smallLibrary(t))
	listed, err := c.ListPrompts(t.Context(), nil)
	must(t, err)
	if p := listed.Prompts; len(p) != 1 || p[0].Name != "greet" || !p[0].Arguments[0].Required || p[0].Arguments[1].Required {
		t.Fatalf("the prompts are %+v", p)
	}
	prompt, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "greet", Arguments: map[string]string{"who": "世界", "times": ""}})
	must(t, err)
	if got := prompt.Messages[0].Content.(*sdk.TextContent).Text; got != "Greet 世界 2 times.\n" {
		t.Errorf("the prompt is %q", got)
	}
	if _, err := c.GetPrompt(t.Context(), &sdk.GetPromptParams{Name: "greet"}); codeOf(err) != -32602 {
		t.Errorf("a missing argument gave %v", err)
	}
}

func TestLibraryChangesShowWithoutARestart(t *testing.T) {
	t.Parallel()
	s := sandbox.New(t)
	c := start(t, s)
	c.expect("list_skills", `{}`, "0 skills")
	writeSkill(s, "fresh", "Feeds penguins.", "", "FIRST")
	c.await(c.resourcesChanged)
	c.expect("search_skills", `{"keyword": "penguin"}`, "fresh")
	writeSkill(s, "fresh", "Feeds seals.", "", "SECOND")
	c.await(c.resourcesChanged)
	c.expect("activate_skill", `{"skillName": "fresh"}`, "SECOND")
	must(t, os.RemoveAll(s.Path(skills+"fresh")))
	c.await(c.resourcesChanged)
	c.expect("list_skills", `{}`, "0 skills")
}

func TestPromptCostDoesNotGrowWithTheLibrary(t *testing.T) {
	t.Parallel()
	var costs []string
	for _, size := range []int{1, 150} {
		s := sandbox.New(t)
		_, err := sandbox.Generate(s.Path(skills), size, 1)
		must(t, err)
		c := start(t, s, "--allow-run")
		listed, err := c.ListTools(t.Context(), nil)
		must(t, err)
		tools, err := json.Marshal(listed.Tools)
		must(t, err)
		costs = append(costs, c.InitializeResult().Instructions+string(tools))
		if size > 100 {
			c.expect("list_skills", `{}`, "50 more: call again with offset 100")
		}
	}
	t.Logf("instructions and tools take %d bytes", len(costs[0]))
	if costs[0] != costs[1] {
		t.Errorf("%s\nbecame\n%s", costs[0], costs[1])
	}
}
