package adapters

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

// editors are the home folders of VS Code and its forks.
var editors = []string{".vscode", ".vscode-insiders", ".vscode-server", ".vscode-oss", ".cursor", ".windsurf"}

func (a *adapter) Detect(probe *tool.Probe) string {
	t := a.tool
	if probe.Project {
		own, _, _ := strings.Cut(t.Project, "/")
		markers := t.Markers.Project
		if strings.Contains(t.Global, "~/"+own+"/") && own != ".agents" {
			markers = append(slices.Clone(markers), own)
		}
		return a.firstPath(probe, markers)
	}
	if len(t.OS) > 0 && !slices.Contains(t.OS, probe.Machine.OS) {
		return ""
	}
	if probe.Paths[t.ID] != "" {
		return "the setting tools." + t.ID + ".path"
	}
	if found := a.firstPath(probe, t.Markers.Paths); found != "" {
		return found
	}
	if i := slices.IndexFunc(t.Markers.Bins, probe.Machine.HasProgram); i >= 0 {
		return t.Markers.Bins[i] + " on PATH"
	}
	for _, id := range t.Markers.VSCode {
		if hasExtension(probe, id) {
			return "the editor extension " + id
		}
	}
	return ""
}

func (a *adapter) firstPath(probe *tool.Probe, markers []string) string {
	for _, marker := range markers {
		path := probe.Expand(a.tool, marker)
		if _, err := tree.Stat(path); err == nil && a.isSign(probe, probe.Real(path)) {
			return path
		}
	}
	return ""
}

// isSign reports whether an existing path shows the tool, rather than us or a neighbour.
func (a *adapter) isSign(probe *tool.Probe, path string) bool {
	ours := probe.Ours(path)
	if !ours && len(a.tool.Markers.Ignore) == 0 {
		return true
	}
	dir, err := os.Open(path)
	if err != nil {
		return !ours
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(100)
	neighbours := false
	for _, name := range names {
		switch {
		case slices.Contains(a.tool.Markers.Ignore, name):
			neighbours = true
		case !probe.Ours(filepath.Join(path, name)) && !tree.IsLitter(name):
			return true
		}
	}
	return !ours && !neighbours
}

// hasExtension looks for a folder named PUBLISHER.NAME-VERSION.
func hasExtension(probe *tool.Probe, id string) bool {
	if probe.Extensions == nil {
		probe.Extensions = []string{}
		for _, editor := range editors {
			entries, _ := os.ReadDir(filepath.Join(probe.Machine.Home, editor, "extensions"))
			for _, entry := range entries {
				probe.Extensions = append(probe.Extensions, strings.ToLower(entry.Name()))
			}
		}
	}
	return slices.ContainsFunc(probe.Extensions, func(name string) bool {
		version, ok := strings.CutPrefix(name, id+"-")
		return ok && version != "" && '0' <= version[0] && version[0] <= '9'
	})
}
