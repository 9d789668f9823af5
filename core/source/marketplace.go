package source

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

const (
	manifestFolder = ".claude-plugin"
	manifestFile   = "marketplace.json"
)

// marketplace is a plugin marketplace manifest. Keys that play no part here are ignored.
type marketplace struct {
	Metadata struct{ PluginRoot string }
	Plugins  []struct {
		Name, Description string
		Source            pluginSource
		Skills            pathList
	}
}

// pluginSource is a path in the marketplace, or an object that names another repository.
type pluginSource struct {
	local                     string
	Repo, URL, Path, Ref, SHA string
}

func (p *pluginSource) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		err := json.Unmarshal(data, &p.local)
		p.local = cmp.Or(p.local, ".")
		return err
	}
	type object pluginSource
	return json.Unmarshal(data, (*object)(p))
}

// pathList is one path or several.
type pathList []string

func (l *pathList) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]string)(l))
}

// addPlugins labels offers with their plugin, and adds an offer for each plugin that lies elsewhere.
func (s *Snapshot) addPlugins(ctx context.Context, below string, offers []Offer) ([]Offer, error) {
	market, err := s.marketplace(ctx, below)
	if err != nil {
		return nil, err
	}
	for _, plugin := range market.Plugins {
		if plugin.Source.local == "" {
			if spec, ok := s.elsewhere(plugin.Source); ok {
				offers = append(offers, Offer{
					Name: skill.Portable(plugin.Name), Description: text.OneLine(plugin.Description), Path: spec.Path,
					Plugin: plugin.Name, Elsewhere: git.Redact(spec.URL), plugin: spec,
				})
			}
			continue
		}
		root := path.Join(below, market.Metadata.PluginRoot, plugin.Source.local)
		if len(s.content.AllSkills(folderOf(root))) == 0 {
			root = path.Join(below, plugin.Source.local)
		}
		folders := plugin.Skills
		if len(folders) == 0 || folderOf(root) != below { // plugins that share the root each list their own
			folders = append(folders, "skills", ".")
		}
		for _, folder := range folders {
			label(offers, folderOf(path.Join(root, folder)), plugin.Name)
		}
	}
	return offers, nil
}

func label(offers []Offer, folder, plugin string) {
	for i, offer := range offers {
		if offer.Plugin == "" && (offer.Path == folder || !offer.inner && within(folder, offer.Path)) {
			offers[i].Plugin, offers[i].inner = plugin, false
		}
	}
}

func (s *Snapshot) marketplace(ctx context.Context, below string) (market marketplace, err error) {
	dir := path.Join(below, manifestFolder)
	folders, err := s.content.Read(ctx, []string{dir}, func(name string) bool { return name == manifestFile })
	if err != nil || len(folders[0].Files) == 0 {
		return market, err
	}
	name, file := path.Join(dir, manifestFile), folders[0].Files[0]
	if file.Size > yamldoc.MaxBytes {
		return market, fault.At(name, 0, "larger than the limit of %d MiB for a manifest", yamldoc.MaxBytes>>20)
	}
	data, err := file.Bytes()
	if err == nil {
		err = json.Unmarshal([]byte(text.Decode(data)), &market)
	}
	if err != nil {
		return market, fault.At(name, 0, "not a marketplace manifest: %w", err).Next("name the skill's own folder as the source")
	}
	return market, nil
}

// elsewhere reads a plugin's repository. Only a marketplace on this machine may name one on this machine.
func (s *Snapshot) elsewhere(source pluginSource) (Spec, bool) {
	address := cmp.Or(source.URL, source.Repo)
	if isOnThisMachine(address) && !isOnThisMachine(s.URL) {
		return Spec{}, false
	}
	spec, err := Parse(address, s.source.store.Cache) // a relative address never names a folder
	spec.Ref, spec.Path = cmp.Or(source.SHA, source.Ref, spec.Ref), cmp.Or(folderOf(source.Path), spec.Path)
	usable := err == nil && checkAddress(spec.URL, spec.Ref) == nil && (isOnThisMachine(address) || !isOnThisMachine(spec.URL))
	return spec, usable && (spec.Path == "" || filepath.IsLocal(spec.Path))
}

func isOnThisMachine(url string) bool {
	return filepath.IsAbs(url) || strings.HasPrefix(strings.ToLower(url), "file:")
}
