package manager

import (
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
)

const unfinishedVersion = 1

// unfinishedImport is what an import still has to do. An import takes away the originals that
// it goes by, so without this the next one could not tell that it was cut short.
type unfinishedImport struct {
	Version int `json:"version"`
	// Added are new to the library, and may lack their pins and overrides.
	Added map[string]bool `json:"added,omitempty"`
	// ToInstall have those, and may lack copies in the tools.
	ToInstall []string `json:"to_install,omitempty"`
}

func (im *importing) unfinishedPath() string {
	return filepath.Join(im.Machine.StateDir, "import-"+im.scopeName()+".json")
}

func (im *importing) loadUnfinished() error {
	u := &im.unfinished
	*u = unfinishedImport{Version: unfinishedVersion, Added: map[string]bool{}}
	err := disk.LoadJSON(im.unfinishedPath(), unfinishedVersion, u, "delete it, and run `"+im.Command("apply")+"` after the import")
	// Some never reached the library, or were undone since.
	gone := func(id string) bool { return im.w.Lookup(id) == nil }
	maps.DeleteFunc(u.Added, func(id string, _ bool) bool { return gone(id) })
	u.ToInstall = slices.DeleteFunc(u.ToInstall, gone)
	return err
}

func (im *importing) saveUnfinished() error {
	switch {
	case im.Preview:
	case len(im.unfinished.Added)+len(im.unfinished.ToInstall) > 0:
		return disk.SaveJSON(im.unfinishedPath(), im.unfinished)
	default:
		_ = os.Remove(im.unfinishedPath()) // If it stays, the next import checks those skills again.
	}
	return nil
}

// settled notes that some skills have their pins and overrides.
func (im *importing) settled(all []*newcomer) error {
	for _, n := range all {
		delete(im.unfinished.Added, n.id)
	}
	return im.saveUnfinished()
}
