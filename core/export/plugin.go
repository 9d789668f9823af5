package export

import (
	"path"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
)

const pluginFile = "/.claude-plugin/plugin.json"

// Plugin is some skills that are installed together.
type Plugin struct {
	Name, Description string
	Skills            []*skill.Skill
}

type person struct {
	Name string `json:"name"`
}

// pluginManifest states no version: Claude Code then takes each commit for a new one, and updates.
type pluginManifest struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Author      person `json:"author"`
	Source      string `json:"source,omitempty"`
}

// Marketplace returns a Claude Code marketplace. claude is that tool's row of the table.
func Marketplace(name string, plugins []Plugin, claude *tool.Tool) (tree.Tree, error) {
	var market struct {
		Name     string `json:"name"`
		Owner    person `json:"owner"`
		Metadata struct {
			Description string `json:"description"`
		} `json:"metadata"`
		Plugins []pluginManifest `json:"plugins"`
	}
	market.Name, market.Owner.Name, market.Metadata.Description = name, name, "Skills exported by skills-manager"
	var files tree.Tree
	for _, p := range plugins {
		dir := path.Join("plugins", p.Name)
		manifest := pluginManifest{Name: p.Name, Description: p.Description, Author: market.Owner}
		data, err := indented(manifest)
		if err != nil {
			return nil, err
		}
		files = append(files, tree.NewFile(dir+pluginFile, data))
		manifest.Source = "./" + dir
		market.Plugins = append(market.Plugins, manifest)
		for _, s := range p.Skills {
			at := &tool.Destination{Location: tool.Location{Kind: tool.Skills}, Dialect: tool.DialectOf(tool.Catalog{claude}, s.Activation)}
			out, err := claude.Export(s, claude.Install(&s.Summary, at, false)[0])
			if err != nil {
				return nil, err
			}
			files = append(files, below(path.Join(dir, "skills", s.ID), out.Files)...)
		}
	}
	data, err := indented(market)
	return tree.Of(append(files, tree.NewFile(".claude-plugin/marketplace.json", data))...), err
}
