package manager

import (
	"context"

	"github.com/skills-manager/skills-manager/core/check"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/mcpskill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// MCPImport asks for a skill that describes an MCP server's tools.
type MCPImport struct {
	Mode
	Name    string
	Command []string
	// Team names a team library to write to.
	Team string
	// Force backs up and replaces a skill of that name that differs.
	Force bool
}

// ImportMCP starts a server, also in a preview, and writes the skill mcp-NAME from its tools.
func (m *Manager) ImportMCP(ctx context.Context, req MCPImport) (*Outcome, error) {
	server, err := mcpskill.Ask(ctx, req.Command)
	if err != nil {
		return nil, err
	}
	id, files := mcpskill.ID(req.Name), server.Skill(req.Name)
	return m.write("import --mcp "+req.Name, req.Mode, func(s *session) error {
		_, l, err := s.loadWritable(req.Team)
		if err != nil {
			return err
		}
		waivers, _ := check.LoadWaivers(l.Root) // an unreadable waiver waives nothing, and validate reports it
		for _, finding := range check.Audit(waivers, check.FromFiles(id, id, files)).Errors() {
			s.outcome.fail(id, finding.Fault())
		}
		if s.outcome.Failed() {
			return nil
		}
		return s.putGenerated(l, id, files, req.Force)
	})
}

func (s *session) putGenerated(l *library.Library, id string, files tree.Tree, force bool) error {
	path := l.SkillPath(id)
	if e := l.Find(id); e != nil {
		if old, err := e.Load(); err == nil {
			if loaded, err := old.Files.Load(tree.AnyEOL); err == nil && loaded.Same(files) {
				s.outcome.Unchanged++
				return nil
			}
		}
		path = e.Path
	}
	if tree.Exists(path) && !force {
		return fault.At(path, 0, "the library already has a different %s", id).Next("add --force to back it up and replace it, or choose another name")
	}
	if tree.Exists(path) {
		if err := s.edit(disk.Discard(path)); err != nil {
			return err
		}
	}
	return s.edit(disk.PutFolder(l.SkillPath(id), nil, files))
}
