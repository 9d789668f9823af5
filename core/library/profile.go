package library

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// ConfigFile is a profile or adapter file of a library.
type ConfigFile struct {
	// Name is the file's name without its extension, in lower case.
	Name    string
	Library *Library
	// Path is "bundled:NAME.yaml" for a bundled one.
	Path string
	// Twin is another file of the library with the same name.
	Twin string
}

// Read returns the file as text.
func (f ConfigFile) Read() (string, error) {
	switch {
	case f.Twin != "":
		return "", fault.At(f.Path, 0, "has the same name as %s", f.Twin).Next("keep one of them")
	case f.Library.ProfilesFS != nil:
		data, err := fs.ReadFile(f.Library.ProfilesFS, strings.TrimPrefix(f.Path, f.Library.Name+":"))
		return string(data), err
	case f.Library.Layer != Personal && !tree.Within(f.Library.Root, tree.Real(f.Path)):
		return "", fault.At(f.Path, 0, "links outside the library").Next("replace the link with a copy")
	}
	// ReadFile takes a missing file for an empty one, which a dangling link is not.
	if _, err := os.Stat(f.Path); err != nil {
		return "", fault.From(err)
	}
	return yamldoc.ReadFile(f.Path)
}

// ConfigFiles lists the YAML and JSON files in ProfilesDir or AdaptersDir.
func (l *Library) ConfigFiles(dir string) ([]ConfigFile, error) {
	var entries []fs.DirEntry
	var err error
	prefix := filepath.Join(l.Root, dir) + string(filepath.Separator)
	switch {
	case l.Root != "":
		entries, err = os.ReadDir(prefix)
	case dir == ProfilesDir && l.ProfilesFS != nil:
		prefix = l.Name + ":"
		entries, err = fs.ReadDir(l.ProfilesFS, ".")
	}
	if err != nil && !os.IsNotExist(err) {
		return nil, fault.From(err)
	}
	var files []ConfigFile
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if ext := filepath.Ext(name); name[0] != '.' && slices.Contains([]string{".yaml", ".yml", ".json"}, ext) {
			f := ConfigFile{Name: strings.TrimSuffix(name, ext), Library: l, Path: prefix + entry.Name()}
			if i := slices.IndexFunc(files, func(other ConfigFile) bool { return other.Name == f.Name }); i >= 0 {
				files[i].Twin = f.Path
			} else {
				files = append(files, f)
			}
		}
	}
	return files, nil
}

type profileFiles struct {
	// byName holds each profile's files, highest first.
	byName map[string][]ConfigFile
	err    error
}

func (s *Stack) findProfiles() profileFiles {
	found := profileFiles{byName: map[string][]ConfigFile{}}
	for _, l := range slices.Backward(s.Libraries) {
		files, err := l.ConfigFiles(ProfilesDir)
		if err != nil {
			found.err = err
		}
		for _, f := range files {
			found.byName[f.Name] = append(found.byName[f.Name], f)
		}
	}
	return found
}

// ProfileNames lists the profiles that have a file.
func (s *Stack) ProfileNames() []string { return slices.Sorted(maps.Keys(s.profiles().byName)) }

// ProfileFiles returns the files of a profile: the one in force, then those that it shadows.
func (s *Stack) ProfileFiles(name string) []ConfigFile { return s.profiles().byName[name] }

func (s *Stack) unknownProfile(name string) *fault.Error {
	return fault.New("unknown profile %q%s", name, text.DidYouMean(name, append(s.ProfileNames(), "default"))).Next("skills-manager profile list")
}
