package manager

import "github.com/skills-manager/skills-manager/core/tool"

// ToolInfo is a tool's line in a listing.
type ToolInfo struct {
	ID       string      `json:"id"`
	Name     string      `json:"name"`
	Aliases  []string    `json:"aliases,omitempty"`
	Format   tool.Format `json:"format"`
	Evidence string      `json:"evidence"`
	Detected bool        `json:"detected"`
	// DetectedBy is the sign that was found.
	DetectedBy string `json:"detected_by,omitempty"`
	// Path is the tool's own location in this scope, and Reads all that it reads.
	Path  string   `json:"path,omitempty"`
	Reads []string `json:"reads,omitempty"`
	// Pinned is true when a setting chose Path.
	Pinned bool   `json:"pinned,omitempty"`
	Status string `json:"status,omitempty"`
	// Adapter is the file that added or corrected the tool.
	Adapter string `json:"adapter,omitempty"`
}

// ToolList is the tools, and the locations that many of them read.
type ToolList struct {
	Tools       []ToolInfo `json:"tools"`
	Conventions []ToolInfo `json:"shared_targets"`
	// Untrusted lists the adapter files that wait for trust.
	Untrusted []string `json:"untrusted_adapters,omitempty"`
}

// ListTools returns every tool, or only the detected ones. It reads no skill.
func (m *Manager) ListTools(detectedOnly bool) (*ToolList, error) {
	w := &workspace{Manager: m}
	if _, err := w.loadTools(); err != nil {
		return nil, err
	}
	signs, err := w.detect()
	if err != nil {
		return nil, err
	}
	list := &ToolList{Tools: []ToolInfo{}, Conventions: []ToolInfo{}}
	for _, t := range w.tools {
		if detectedOnly && signs[t.ID] == "" {
			continue
		}
		info := ToolInfo{
			ID: t.ID, Name: t.Name, Aliases: t.Aliases, Format: t.Format, Evidence: t.Evidence,
			Detected: signs[t.ID] != "", DetectedBy: signs[t.ID], Status: t.Status, Adapter: t.Source,
		}
		for i, l := range w.places.Locations(t) {
			if info.Reads = append(info.Reads, l.Nominal); i == 0 {
				info.Path, info.Pinned = l.Nominal, l.Pinned
			}
		}
		if t.Convention {
			list.Conventions = append(list.Conventions, info)
		} else {
			list.Tools = append(list.Tools, info)
		}
	}
	for _, file := range w.untrusted {
		list.Untrusted = append(list.Untrusted, file.Path)
	}
	return list, nil
}
