package mcp

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// The Skills extension, and the largest skill that it obliges a client to take.
const (
	skillsExtension = "io.modelcontextprotocol/skills"
	maxSkillFiles   = 512
	maxSkillBytes   = 16 << 20
)

type skillEntry struct {
	URI         string                     `json:"uri"`
	Frontmatter map[string]json.RawMessage `json:"frontmatter"`
	Resources   []fileEntry                `json:"resources"`
}

type fileEntry struct {
	URI    string `json:"uri"`
	Digest string `json:"digest"`
	Size   int64  `json:"size"`
}

type listSkillsParams struct {
	sdk.ParamsBase
	Cursor string `json:"cursor"`
}

type getSkillParams struct {
	sdk.ParamsBase
	URI string `json:"uri"`
}

// complete is what every result of the extension carries.
type complete struct {
	sdk.ResultBase
	sdk.Cacheable
	ResultType string `json:"resultType"`
}

func completed() complete { return complete{Cacheable: uncached(), ResultType: "complete"} }

type listSkillsResult struct {
	complete
	Skills     []skillEntry `json:"skills"`
	NextCursor string       `json:"nextCursor,omitempty"`
}

type getSkillResult struct {
	complete
	Skill skillEntry `json:"skill"`
}

func (s *Server) addSkillsExtension() error {
	s.sdk.AddResourceTemplate(&sdk.ResourceTemplate{Name: "skill-file", Description: "A file of a skill", URITemplate: scheme + "{skill}/{+path}"}, s.readResource)
	return errors.Join(
		sdk.AddReceivingCustomMethod(s.sdk, "skills/list", s.listSkills),
		sdk.AddReceivingCustomMethod(s.sdk, "skills/get", s.getSkill),
	)
}

// listSkills pages by name, so that a change to the library between pages repeats and skips nothing else.
func (s *Server) listSkills(_ context.Context, _ *sdk.ServerSession, params *listSkillsParams) (*listSkillsResult, error) {
	var after []byte
	if params != nil && params.Cursor != "" {
		var err error
		if after, err = base64.RawURLEncoding.DecodeString(params.Cursor); err != nil || !skill.ValidID(string(after)) {
			return nil, invalidParams("the cursor is not one that skills/list returned")
		}
	}
	skills := slices.DeleteFunc(slices.Clone(s.shelf.Load().Skills), func(s *skill.Skill) bool { return s.ID <= string(after) })
	slices.SortFunc(skills, func(a, b *skill.Skill) int { return strings.Compare(a.ID, b.ID) })
	result := &listSkillsResult{complete: completed(), Skills: []skillEntry{}}
	if len(skills) > pageSize {
		skills = skills[:pageSize]
		result.NextCursor = base64.RawURLEncoding.EncodeToString([]byte(skills[pageSize-1].ID))
	}
	for _, listed := range skills {
		if entry, err := entryOf(listed); err != nil {
			s.options.Warn(err)
		} else {
			result.Skills = append(result.Skills, entry)
		}
	}
	return result, nil
}

func (s *Server) getSkill(_ context.Context, _ *sdk.ServerSession, params *getSkillParams) (*getSkillResult, error) {
	if params == nil {
		return nil, invalidParams("uri is required")
	}
	owner, file, found := s.locate(params.URI)
	if !found || file.Path != skill.MainFile {
		return nil, invalidParams("no skill is served at %q", params.URI)
	}
	entry, err := entryOf(owner)
	if errors.Is(err, errTooLarge) {
		return nil, invalidParams("%v", err)
	} else if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
	}
	return &getSkillResult{complete: completed(), Skill: entry}, nil
}

var errTooLarge = errors.New("over the Skills extension's limit of 512 files or 16 MiB")

func entryOf(s *skill.Skill) (skillEntry, error) {
	entry := skillEntry{URI: uriOf(s.ID, skill.MainFile), Frontmatter: map[string]json.RawMessage{}}
	files := filesOf(s)
	if len(files) > maxSkillFiles || files.Size() > maxSkillBytes {
		return entry, fault.New("%s is %w, so only the tools serve it", s.ID, errTooLarge)
	}
	files, err := files.Load(tree.Exact)
	if err != nil {
		return entry, err
	}
	for _, file := range files {
		entry.Resources = append(entry.Resources, fileEntry{URI: uriOf(s.ID, file.Path), Digest: "sha256:" + file.Digest.String(), Size: file.Size})
	}
	main, _ := files.Find(skill.MainFile)
	data, err := main.Bytes()
	if err != nil {
		return entry, err
	}
	document, err := skill.ParseMarkdown(skill.MainFile, data)
	if err != nil {
		return entry, fault.In(s.ID, err)
	}
	for _, field := range document.Fields {
		if entry.Frontmatter[field.Key], err = yamldoc.JSON(field.Value); err != nil {
			return entry, fault.In(s.ID, err)
		}
	}
	return entry, nil
}
