// Package adapters is the table of tools, and the renderers of the four formats.
package adapters

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// fileVersion is the format of an adapter file.
const fileVersion = 1

// Table gives core its tools.
type Table struct{}

// Builtin returns the tools that ship with the program. Callers must not change them.
func (Table) Builtin() tool.Catalog { return builtin() }

var builtin = sync.OnceValue(func() tool.Catalog {
	for _, t := range rows {
		t.Adapter = &adapter{tool: t}
	}
	return rows
})

// Extend returns the catalog with one adapter file applied. A known id corrects
// that tool, key by key; another adds one.
func (Table) Extend(tools tool.Catalog, path, src string) (tool.Catalog, error) {
	t := &tool.Tool{}
	if err := yamldoc.Unmarshal(path, src, fileVersion, t); err != nil {
		return nil, err
	}
	if t.ID == "" {
		t.ID = strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
	}
	id := strings.ToLower(t.ID)
	tools = slices.Clone(tools)
	if known := tools.Lookup(id); known != nil {
		// The copy goes through JSON so that the file cannot change the shared row's maps.
		row, _ := json.Marshal(known)
		t, id = &tool.Tool{}, known.ID
		_ = json.Unmarshal(row, t)
		if err := yamldoc.Unmarshal(path, src, fileVersion, t); err != nil {
			return nil, err
		}
		tools[slices.Index(tools, known)] = t
	} else {
		tools = append(tools, t)
	}
	t.ID, t.Source = id, path
	a, err := complete(t)
	if err != nil {
		return nil, fault.In(path, err)
	}
	t.Adapter = a
	return tools, nil
}

// complete checks a user's row and fills in its defaults.
func complete(t *tool.Tool) (*adapter, error) {
	setDefault(&t.Name, t.ID)
	setDefault(&t.Evidence, "custom")
	setDefault(&t.RulesDir.Ext, ".md")
	setDefault(&t.Config.Entry, "{path}")
	setDefault((*string)(&t.Format), string(tool.SkillDir))
	t.Format = tool.Format(strings.ToLower(string(t.Format)))
	formats := []string{string(tool.SkillDir), string(tool.RuleFile), string(tool.MergedMarkdown), string(tool.ConfigEntry)}
	switch {
	case !skill.ValidID(t.ID):
		return nil, fault.New("the id %q must be lower-case letters, digits and hyphens", t.ID).Next("use %s", skill.Portable(t.ID))
	case !slices.Contains(formats, string(t.Format)):
		return nil, fault.New("unknown format %q%s", t.Format, text.DidYouMean(string(t.Format), formats)).Next("use one of %s", strings.Join(formats, ", "))
	case t.Global == "" && t.Project == "":
		return nil, fault.New("the tool has no location").Next("set global, project or both")
	case t.Format == tool.ConfigEntry && t.Config.Key == "":
		return nil, fault.New("a config-entry tool needs config.key")
	case strings.ContainsAny(t.RulesDir.Ext, `/\`):
		return nil, fault.New("rules_dir.ext %q is not a file extension", t.RulesDir.Ext)
	}
	inside := slices.Concat([]string{t.Project, t.RulesDir.Project, t.ManualOnly.File}, t.AlsoReads.Project, t.MayRead.Project, t.RulesFile.Project,
		t.RulesDir.MayRead.Project, []string{t.RulesFile.Fallback})
	for _, p := range inside {
		if p != "" && (!filepath.IsLocal(p) || strings.ContainsAny(p[:1], "~$%")) {
			return nil, fault.New("the path %q must be relative and stay inside the project", p)
		}
	}
	return newAdapter(t)
}

func setDefault(field *string, value string) {
	if *field == "" {
		*field = value
	}
}
