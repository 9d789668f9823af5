package collect

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Changed returns the files of a copy that were edited or added, and names those that were deleted or must be left behind.
func Changed(it *disk.Item, found disk.State) (files tree.Tree, deleted, left []string) {
	if found.Kind != it.Kind {
		return nil, nil, nil
	}
	for _, written := range it.Files {
		switch f, there := found.Files.Find(written.Path); {
		case !there:
			deleted = append(deleted, written.Path)
		case f.Same(written):
		case it.Kind == disk.Folder && f.Source == "":
			left = append(left, f.Path)
		default:
			files = append(files, f)
		}
	}
	for _, extra := range found.Extras {
		parts := strings.Split(extra, "/")
		if strings.HasSuffix(extra, "/") || slices.ContainsFunc(parts, func(name string) bool { return tree.IsLitter(name) || name == "node_modules" }) {
			continue
		}
		// Hidden files are mostly a script's settings and keys, which must not reach a remote.
		hidden := slices.ContainsFunc(parts, func(name string) bool { return name[0] == '.' })
		path := filepath.Join(it.Path, extra)
		if info, err := tree.Lstat(path); err == nil && info.Mode.IsRegular() && !hidden && info.Size <= tree.MaxFileBytes {
			files = append(files, info.File(extra, path))
		} else {
			left = append(left, extra)
		}
	}
	return tree.Of(files...), deleted, left
}
