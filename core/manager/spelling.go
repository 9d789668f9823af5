package manager

import (
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// Profiles and settings are read in any letter case and with tools' aliases, so an edit must find each spelling too.

// keysAt returns the keys of a top-level mapping, as they are spelt.
func keysAt(src, key string) (keys []string) {
	root, _ := yamldoc.Parse(src) // The edit that follows reports it.
	if n := yamldoc.At(root, key); n != nil && n.Kind == yamldoc.Mapping {
		for i := 0; i < len(n.Content); i += 2 {
			keys = append(keys, n.Content[i].Value)
		}
	}
	return keys
}

// toolKeys returns those keys of a top-level mapping that name a tool, or else its id.
func toolKeys(src, key, id string, tools tool.Catalog) []string {
	keys := slices.DeleteFunc(keysAt(src, key), func(name string) bool {
		t := tools.Lookup(name)
		return !strings.EqualFold(name, id) && (t == nil || t.ID != id)
	})
	if len(keys) == 0 {
		return []string{id}
	}
	return keys
}

func appendAll(src string, path, items []string) (_ string, err error) {
	for _, item := range items {
		if src, err = yamldoc.Append(src, path, item); err != nil {
			return "", err
		}
	}
	return src, nil
}

// removeAll takes every mention of some lower-case names out of the lists at some paths.
func removeAll(src string, lists [][]string, names ...string) (string, error) {
	root, err := yamldoc.Parse(src)
	for _, path := range lists {
		for _, item := range yamldoc.Strings(yamldoc.At(root, path...)) {
			if err == nil && slices.Contains(names, strings.ToLower(strings.TrimSpace(item))) {
				src, err = yamldoc.RemoveItem(src, path, item)
			}
		}
	}
	return src, err
}
