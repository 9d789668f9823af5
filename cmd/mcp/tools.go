package mcp

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	// pageSize is the most skills in one answer.
	pageSize     = 100
	defaultLimit = 5
	// listedChars is where list_skills cuts a description; a search gives it whole.
	listedChars = 200
)

type listInput struct {
	Offset int `json:"offset,omitempty" jsonschema:"how many skills to skip"`
}

type searchInput struct {
	Keyword string `json:"keyword" jsonschema:"words, or a description of the task"`
	Limit   int    `json:"limit,omitempty" jsonschema:"most results; 5 by default"`
}

type activateInput struct {
	SkillName string `json:"skillName"`
}

type resourceInput struct {
	SkillName    string `json:"skillName"`
	ResourcePath string `json:"resourcePath" jsonschema:"path within the skill"`
}

type contextInput struct {
	Context string `json:"context" jsonschema:"the task, in a sentence"`
}

func (s *Server) addLibraryTools() {
	addTool(s, "list_skills", "List the skills in the library, a page at a time.", s.list)
	addTool(s, "search_skills", "Find skills by keyword, best first.", s.search)
	addTool(s, "activate_skill", "Get a skill's instructions, with those of the skills it depends on.", s.activateByName)
	addTool(s, "get_skill_resource", "Read one of a skill's files.", s.resource)
	addTool(s, "activate_skills_by_context", "Get the instructions of the skills that clearly fit a task, if any do.", s.activateByContext)
}

// addTool registers a tool that only reads the library. Its name is taken for good.
func addTool[Input any](s *Server, name, description string, answer func(*sdk.CallToolRequest, Input) ([]sdk.Content, error)) {
	s.tools[name] = &offered{activated: true}
	tool := &sdk.Tool{Name: name, Description: description, Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}}
	sdk.AddTool(s.sdk, tool, func(_ context.Context, request *sdk.CallToolRequest, input Input) (*sdk.CallToolResult, any, error) {
		content, err := answer(request, input)
		if err != nil {
			return &sdk.CallToolResult{IsError: true, Content: say("%s", explain(err))}, nil, nil
		}
		return &sdk.CallToolResult{Content: content}, nil, nil
	})
}

func say(format string, args ...any) []sdk.Content {
	return []sdk.Content{&sdk.TextContent{Text: fmt.Sprintf(format, args...)}}
}

func (s *Server) list(_ *sdk.CallToolRequest, input listInput) ([]sdk.Content, error) {
	skills := s.shelf.Load().Skills
	from := min(max(input.Offset, 0), len(skills))
	to := min(from+pageSize, len(skills))
	var out strings.Builder
	for _, listed := range skills[from:to] {
		out.WriteString(line(listed.Summary, listedChars))
	}
	if to < len(skills) {
		fmt.Fprintf(&out, "%d more: call again with offset %d, or use search_skills.\n", len(skills)-to, to)
	}
	return say("The library has %s.\n%s", text.Count(len(skills), "skill"), &out), nil
}

func (s *Server) search(_ *sdk.CallToolRequest, input searchInput) ([]sdk.Content, error) {
	if input.Limit < 0 {
		return nil, fault.New("limit must be positive")
	}
	var out strings.Builder
	for _, hit := range s.shelf.Load().Search(input.Keyword, min(cmp.Or(input.Limit, defaultLimit), pageSize)) {
		out.WriteString(line(hit.Summary, skill.MaxDescriptionChars))
	}
	return say("%s", cmp.Or(out.String(), "No skill matches.")), nil
}

func line(s skill.Summary, chars int) string {
	return fmt.Sprintf("- %s: %s\n", label(s), text.Cut(text.OneLine(s.Description), chars))
}

// label names a skill to the model.
func label(s skill.Summary) string {
	if s.Activation == skill.Manual {
		return s.ID + " (only when the user asks for it by name)"
	}
	return s.ID
}

// resource looks the path up among the skill's scanned files, so no path can lead out of the skill.
func (s *Server) resource(_ *sdk.CallToolRequest, input resourceInput) ([]sdk.Content, error) {
	owner, err := s.shelf.Load().Find(input.SkillName)
	if err != nil {
		return nil, err
	}
	file, found := filesOf(owner).Find(path.Clean(strings.ReplaceAll(input.ResourcePath, `\`, "/")))
	if !found {
		return nil, fault.New("%s has no file %q", owner.ID, text.Cut(input.ResourcePath, 200)).Next("it has: %s", fileList(filesOf(owner)))
	}
	data, err := read(file)
	if err != nil {
		return nil, err
	}
	decoded, kind := text.Decode(data), mimeType(file.Path, data)
	switch {
	case kind == "image/png" || kind == "image/jpeg" || kind == "image/gif" || kind == "image/webp":
		return []sdk.Content{&sdk.ImageContent{Data: data, MIMEType: kind}}, nil
	case tree.IsBinary([]byte(decoded)) || kind == "application/pdf":
		return []sdk.Content{&sdk.EmbeddedResource{Resource: &sdk.ResourceContents{URI: uriOf(owner.ID, file.Path), MIMEType: kind, Blob: data}}}, nil
	}
	return say("%s", decoded), nil
}

func fileList(files tree.Tree) string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = file.Path
	}
	return text.List(paths, pageSize)
}
