package mcp

import (
	"context"
	"net/http"
	"net/url"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	scheme   = "skill://"
	markdown = "text/markdown"
)

func uriOf(id, file string) string {
	segments := strings.Split(id+"/"+file, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return scheme + strings.Join(segments, "/")
}

// locate finds the file that a URI names among the scanned files of a served skill.
func (s *Server) locate(uri string) (*skill.Skill, tree.File, bool) {
	escaped, ours := strings.CutPrefix(uri, scheme)
	place, err := url.PathUnescape(escaped)
	if !ours || err != nil {
		return nil, tree.File{}, false
	}
	id, name, _ := strings.Cut(place, "/")
	owner := s.shelf.Load().Get(id)
	if owner == nil {
		return nil, tree.File{}, false
	}
	file, found := filesOf(owner).Find(name)
	return owner, file, found
}

// readResource returns a file's exact bytes, since clients check them against its digest.
func (s *Server) readResource(_ context.Context, request *sdk.ReadResourceRequest) (*sdk.ReadResourceResult, error) {
	_, file, found := s.locate(request.Params.URI)
	if !found {
		return nil, invalidParams("no file is served at %q", request.Params.URI)
	}
	data, err := read(file)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInternalError, Message: err.Error()}
	}
	contents := &sdk.ResourceContents{URI: request.Params.URI, MIMEType: mimeType(file.Path, data)}
	if len(data) > 0 && utf8.Valid(data) && !tree.IsBinary(data) {
		contents.Text = string(data)
	} else {
		contents.Blob = append([]byte{}, data...)
	}
	return &sdk.ReadResourceResult{Contents: []*sdk.ResourceContents{contents}}, nil
}

func read(file tree.File) ([]byte, error) {
	if file.Size > maxSkillBytes {
		return nil, fault.New("%s is larger than the limit of %d MiB for a served file", file.Path, maxSkillBytes>>20)
	}
	return file.Bytes()
}

func mimeType(file string, data []byte) string {
	switch strings.ToLower(path.Ext(file)) {
	case ".md":
		return markdown
	case ".json":
		return "application/json"
	case ".yaml", ".yml":
		return "application/yaml"
	case ".svg":
		return "image/svg+xml"
	}
	kind, _, _ := strings.Cut(http.DetectContentType(data), ";")
	return kind
}

func resourceOf(s *skill.Skill) *sdk.Resource {
	return &sdk.Resource{URI: uriOf(s.ID, skill.MainFile), Name: s.ID, Title: s.DisplayName, Description: s.ListedDescription(), MIMEType: markdown}
}

// filesOf is a skill as the Agent Skills standard lays it out. A manual one says so with the key that clients know.
func filesOf(s *skill.Skill) tree.Tree {
	const manualKey = "disable-model-invocation"
	files, _ := s.Standard()
	if s.Activation != skill.Manual {
		return files
	}
	main, _ := files.Find(skill.MainFile)
	document, err := skill.ParseMarkdown(skill.MainFile, main.Data)
	if err != nil {
		return files // entryOf reports it
	}
	stated := document.Field(manualKey)
	if stated.Is(true) && stated.Key == manualKey {
		return files
	}
	return files.With(main.WithData([]byte(document.Rewrite(skill.Edit{Field: stated, YAML: manualKey + ": true"}))))
}
