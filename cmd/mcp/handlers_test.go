package mcp_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/skills-manager/skills-manager/test/sandbox"
)

func handlerLibrary(t *testing.T) *sandbox.Sandbox {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("node is not installed")
	}
	t.Parallel()
	s := sandbox.New(t)
	writeSkill(s, "kit", "Several tools.", `handler: handler.js
embeddedTools:
  - {name: add-up, description: Adds, inputSchema: {type: object, required: [a], properties: {a: {type: number}, b: {type: number, default: 1}}}}
  - {name: hang}
  - {name: flood}
  - {name: list_skills}
  - {name: unusable, inputSchema: {type: object, properties: {a: {type: object, x-mcp-header: "not a header"}}}}
`, "KIT STEPS")
	s.Write(skills+"kit/handler.js", `exports.execute = (task, context) => {
  console.log("noise");
  while (context.tool === "hang");
  if (context.tool === "flood") return "x".repeat(2e6);
  return { tool: context.tool, sum: task.a + task.b };
};`)
	return s
}

func TestHandlerNeedsTheFlagTrustAndActivation(t *testing.T) {
	s := handlerLibrary(t)
	const activate = `{"skillName": "kit"}`
	c := startAs(t, withSessions, s, "--allow-run")
	c.expect("activate_skill", activate, "KIT STEPS", "skills-manager trust")
	c.expectExtraTools()

	s.Run("trust", "kit", "--yes")
	withoutFlag := start(t, s)
	withoutFlag.expect("activate_skill", activate, "without --allow-run")
	withoutFlag.expectExtraTools()

	c.expect("add_up", `{"a": 1}`, "error:")
	c.expect("activate_skill", activate, "can now call: add_up")
	c.await(c.toolsChanged)
	c.expectExtraTools("add_up", "flood", "hang", "kit_list_skills")
	c.expect("add_up", `{"a": 2}`, `{"tool":"add-up","sum":3}`, "!noise")
	c.expect("add-up", `{"a": 2, "b": 5}`, `"sum":7`)
	c.expect("add_up", `{"a": "2"}`, "error:", "a must be of type number")
	c.expect("list_skills", `{}`, "1 skill")

	s.Write(skills+"kit/handler.js", `exports.execute = () => "EDITED";`)
	c.expect("add_up", `{"a": 2}`, "error:", "!EDITED")
	for len(c.tools()) > len(libraryTools) {
		c.await(c.toolsChanged)
	}
}

func TestActivationTellsAnEarlierClient(t *testing.T) {
	s := handlerLibrary(t)
	s.Run("trust", "kit", "--yes")
	c := startAs(t, withSessions, s, "--allow-run")
	c.expectExtraTools()
	c.expect("add_up", `{"a": 1}`, "unknown tool")
	c.expect("activate_skill", `{"skillName": "kit"}`, "can now call")
	c.await(c.toolsChanged)
	c.expectExtraTools("add_up", "flood", "hang", "kit_list_skills")
}

func TestStatelessClientsHaveEveryTrustedHandler(t *testing.T) {
	s := handlerLibrary(t)
	writeSkill(s, "wipe", "Drops the database.", "handler: handler.js\nactivation: manual\n", "WIPE STEPS")
	s.Write(skills+"wipe/handler.js", `exports.execute = () => "wiped";`)
	s.Run("trust", "kit", "--yes")
	c := start(t, s, "--allow-run")
	c.expectExtraTools("add_up", "flood", "hang", "kit_list_skills")
	c.expect("add_up", `{"a": 2}`, `"sum":3`)
	c.expect("activate_skill", `{"skillName": "kit"}`, "can now call: add_up")
	c.expect("activate_skill", `{"skillName": "wipe"}`, "skills-manager trust")
	c.expect("wipe", `{}`, "error:", "!wiped")
	writeSkill(s, "plain", "Has no handler.", "", "STEPS")
	c.await(c.resourcesChanged)
	c.expectExtraTools("add_up", "flood", "hang", "kit_list_skills")
	if len(c.toolsChanged) > 0 {
		t.Error("a change to the tools was announced")
	}

	s.Run("trust", "wipe", "--yes")
	c.await(c.toolsChanged)
	must(t, os.RemoveAll(s.Path(skills+"kit")))
	for len(c.tools()) > len(libraryTools)+1 {
		c.await(c.toolsChanged)
	}
	c.expectExtraTools("wipe")
	listed, err := c.ListTools(t.Context(), nil)
	must(t, err)
	if got := listed.Tools[len(libraryTools)].Description; !strings.Contains(got, "only when the user asks") {
		t.Errorf("a manual skill's tool is described as %q", got)
	}
}

func TestHandlersThatHangOrFloodLeaveTheServerRunning(t *testing.T) {
	s := handlerLibrary(t)
	s.Run("trust", "kit", "--yes")
	patient, hasty := start(t, s, "--allow-run"), start(t, s, "--allow-run", "--timeout", "300ms")
	for c, tool := range map[*client][2]string{patient: {"flood", "limit of 1 MiB"}, hasty: {"hang", "timed out"}} {
		c.expect("activate_skill", `{"skillName": "kit"}`, "can now call")
		c.expect(tool[0], `{}`, "error:", tool[1])
		c.expect("list_skills", `{}`, "kit")
	}
}

func TestBundledHandlerRuns(t *testing.T) {
	s := handlerLibrary(t)
	s.Write(".skills-manager/profiles/default.yaml", "skills: [color-contrast]\n")
	c := start(t, s, "--allow-run")
	c.expect("activate_skill", `{"skillName": "color_contrast"}`, "can now call: color_contrast")
	c.expect("color-contrast", `{"foreground": "#777"}`, `"ratio":4.47`, `"suggestion":"#767676"`)
}
