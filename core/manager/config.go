package manager

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/machine"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Config returns the value in force of every setting, or of one.
func (m *Manager) Config(key string) (map[string]string, error) {
	w := &workspace{Manager: m}
	if _, err := w.loadTools(); err != nil {
		return nil, err
	}
	values := map[string]string{"mode": cmp.Or(w.settings.Mode, machine.ModeCopy), "library": m.personalRoot(w.settings)}
	for id, path := range w.places.Paths {
		values["tools."+id+".path"] = path
	}
	if key == "" {
		return values, nil
	}
	path, err := w.settingPath(key, true)
	if err != nil {
		return nil, err
	}
	key = strings.Join(path, ".")
	return map[string]string{key: values[key]}, nil
}

// settingPath splits a key, and resolves the tool in it if it must be known.
func (w *workspace) settingPath(key string, knownTool bool) ([]string, error) {
	path := strings.Split(strings.ToLower(key), ".")
	switch {
	case len(path) == 1 && (path[0] == "mode" || path[0] == "library"):
		return path, nil
	case len(path) != 3 || path[0] != "tools" || path[2] != "path":
		return nil, fault.Usage("unknown setting %q%s", key, text.DidYouMean(key, []string{"mode", "library"})).
			Next("the settings are mode, library and tools.TOOL.path")
	}
	t, err := w.tools.Find(path[1])
	if err == nil {
		path[1] = t.ID
	} else if knownTool {
		return nil, err
	}
	return path, nil
}

// SetConfig changes one setting, keeping the rest of the file as it is. An empty value unsets it.
func (m *Manager) SetConfig(key, value string, mode Mode) (*Outcome, error) {
	return m.write("config set "+key, mode, func(s *session) error {
		w := &workspace{Manager: m}
		// This command is how broken settings get fixed.
		if _, err := w.loadTools(); err != nil {
			w.tools = m.Table.Builtin()
		}
		path, err := w.settingPath(key, value != "")
		switch {
		case err != nil:
			return err
		case value == "":
		case path[0] == "mode":
			if value = strings.ToLower(value); value != machine.ModeCopy && value != machine.ModeLink {
				return fault.Usage("mode must be copy or link")
			}
		case !strings.HasPrefix(value, "~"):
			value = m.Machine.Abs(value)
		}
		changes, err := rewriteFile(m.Machine.SettingsPath(), func(src string) (string, error) { return w.withSetting(src, path, value) })
		if err != nil {
			return err
		}
		return s.edit(changes...)
	})
}

// withSetting edits a tool's setting under each name that the file has for the tool.
func (w *workspace) withSetting(src string, path []string, value string) (_ string, err error) {
	paths := [][]string{path}
	if path[0] == "tools" {
		paths = nil
		for _, name := range toolKeys(src, "tools", path[1], w.tools) {
			paths = append(paths, []string{"tools", name, "path"})
		}
	}
	for _, path := range paths {
		if value == "" {
			src, err = yamldoc.Delete(src, path)
		} else {
			src, err = yamldoc.Set(cmp.Or(src, "version: "+strconv.Itoa(machine.SettingsVersion)+"\n"), path, yamldoc.Quote(value))
		}
		if err != nil {
			return "", err
		}
	}
	if value != "" { // Unsetting is allowed while another setting is broken.
		_, err = machine.ParseSettings(w.Machine.SettingsPath(), src)
	}
	return src, err
}
