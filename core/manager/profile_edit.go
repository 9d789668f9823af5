package manager

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

// NewProfileRequest describes a profile to create.
type NewProfileRequest struct {
	Mode
	Name, Description, Team string
	Extends, Skills, Tools  []string
}

// NewProfile writes a profile. Without skills or parents it selects nothing yet.
func (m *Manager) NewProfile(req NewProfileRequest) (*Outcome, error) {
	if !skill.ValidID(req.Name) {
		return nil, fault.Usage("%q is not a profile name: use lower-case letters, digits and hyphens", req.Name).Next("%s", m.Command("profile new "+skill.Portable(req.Name)))
	}
	return m.write("profile new "+req.Name, req.Mode, func(s *session) error {
		w, l, err := s.loadWritable(req.Team)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(w.ProfileFiles(req.Name), func(f library.ConfigFile) bool { return f.Library == l }); i >= 0 {
			return fault.At(w.ProfileFiles(req.Name)[i].Path, 0, "the profile %s exists", req.Name).Next("%s", m.Command("profile show "+req.Name))
		}
		var src strings.Builder
		if req.Description != "" {
			fmt.Fprintf(&src, "description: %s\n", yamldoc.Quote(req.Description))
		}
		if req.Extends != nil {
			fmt.Fprintf(&src, "extends: %s\n", yamldoc.List(req.Extends))
		}
		fmt.Fprintf(&src, "skills: %s\n", yamldoc.List(req.Skills))
		if req.Tools != nil {
			fmt.Fprintf(&src, "tools: %s\n", yamldoc.List(req.Tools))
		}
		changes, err := w.editProfile(profileIn(l, req.Name), func(string) (string, error) { return src.String(), nil })
		if err != nil {
			return err
		}
		return s.edit(changes...)
	})
}

func profileIn(l *library.Library, name string) library.ConfigFile {
	return library.ConfigFile{Name: name, Library: l, Path: filepath.Join(l.Root, library.ProfilesDir, name+".yaml")}
}

// editProfile returns the change that edits a profile's text, if the result is a valid profile.
func (w *workspace) editProfile(file library.ConfigFile, edit func(string) (string, error)) ([]disk.Change, error) {
	return rewriteProfile(file, func(src string) (string, error) {
		edited, err := edit(src)
		if err == nil {
			_, err = w.ParseProfile(file, edited, w.tools)
		}
		return edited, err
	})
}

func rewriteProfile(file library.ConfigFile, edit func(string) (string, error)) ([]disk.Change, error) {
	if file.Library.Layer != library.Personal && !tree.Within(file.Library.Root, tree.Real(file.Path)) {
		return nil, fault.At(file.Path, 0, "links outside the library").Next("replace the link with a copy")
	}
	return rewriteFile(file.Path, edit)
}

// ChangeProfileRequest adds skills to a profile or takes them out.
type ChangeProfileRequest struct {
	Mode
	Profile string
	// Skills holds names, globs or tags.
	Skills []string
	// Tool limits the change to one tool's rules.
	Tool   string
	Remove bool
}

// ChangeProfile edits a profile in place, keeping its comments and order. A bundled one is extended by one in the top library.
func (m *Manager) ChangeProfile(req ChangeProfileRequest) (*Outcome, error) {
	verb := "profile add "
	if req.Remove {
		verb = "profile remove "
	}
	name := strings.ToLower(req.Profile)
	return m.write(commandLine(verb+name, req.Skills, nil), req.Mode, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		e := profileEditor{workspace: w, outcome: s.outcome, file: profileIn(w.Top(), name)}
		if req.Tool != "" {
			ids, err := w.toolIDs([]string{req.Tool})
			if err != nil {
				return err
			}
			e.tool = ids[0]
		}
		start := ""
		switch files := w.ProfileFiles(name); {
		case len(files) == 0 && name != profiles.Default:
			_, err := w.Profile(name, w.tools)
			return err
		case len(files) > 0 && files[0].Library.Layer == library.Bundled:
			start = fmt.Sprintf("# Changes to the bundled profile of this name.\nextends: [%s]\n", name)
		case len(files) > 0:
			e.file = files[0]
		}
		changes, err := rewriteProfile(e.file, func(src string) (string, error) { return e.changeAll(cmp.Or(src, start), req.Skills, req.Remove) })
		if err != nil {
			return err
		}
		return s.edit(changes...)
	})
}

// unlist returns the changes that take some names out of every list in the top library's profiles.
func (w *workspace) unlist(names []string) (changes []disk.Change, err error) {
	files, err := w.Top().ConfigFiles(library.ProfilesDir)
	for _, file := range files {
		if _, err := file.Read(); err != nil {
			return nil, err
		}
		change, err := rewriteFile(file.Path, func(src string) (string, error) {
			lists := [][]string{{"skills"}, {"exclude"}}
			for _, id := range keysAt(src, "per_tool") {
				lists = append(lists, []string{"per_tool", id, "skills"}, []string{"per_tool", id, "exclude"})
			}
			return removeAll(src, lists, names...)
		})
		if err != nil {
			return nil, err
		}
		changes = append(changes, change...)
	}
	return changes, err
}
