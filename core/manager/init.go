package manager

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/tool"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
	"github.com/skills-manager/skills-manager/profiles"
)

// InitRequest says how to set up a library.
type InitRequest struct {
	Mode
	// Tools are a project's. Without them, it gets those that it uses, else those on this machine.
	Tools []string
}

// Initialized is the result of Init.
type Initialized struct {
	Library string `json:"library"`
	Created bool   `json:"created"`
	// Tools are those detected or, in a project, those in its profile.
	Tools []string `json:"tools"`
	// Importable counts the skills in tools' folders that are not ours.
	Importable int `json:"importable"`
	*Outcome
}

// gitAttributes keeps a library's bytes the same in every checkout.
const gitAttributes = "* text=auto eol=lf\n"

const projectProfile = `# Which skills go to which tools in this project. Without a skills key, all in ../skills do.
tools: %s
`

// Init creates the personal library as a git repository, or a project's library. It writes into no tool.
func (m *Manager) Init(ctx context.Context, req InitRequest) (Initialized, error) {
	result := Initialized{Tools: []string{}}
	var err error
	result.Outcome, err = m.write("init", req.Mode, func(s *session) error {
		w, err := s.load()
		if err != nil {
			return err
		}
		result.Library = w.Top().Root
		if m.Project {
			err = s.initProject(ctx, w, req.Tools, &result)
		} else {
			err = s.initPersonal(ctx, w, &result)
		}
		if err == nil {
			result.Importable = s.importable()
		}
		return err
	})
	return result, err
}

// missingFiles returns the changes that create those of some files that are not there.
func missingFiles(root string, files map[string]string) (changes []disk.Change) {
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path := filepath.Join(root, name); !tree.Exists(path) {
			changes = append(changes, disk.WriteFile(path, nil, []byte(files[name])))
		}
	}
	return changes
}

// newFiles is missingFiles for a new library, whose skills folder git keeps only with a file in it.
func newFiles(root string, files map[string]string) []disk.Change {
	if !tree.Exists(filepath.Join(root, library.SkillsDir)) {
		files[library.SkillsDir+"/.gitkeep"] = ""
	}
	return missingFiles(root, files)
}

func (s *session) initPersonal(ctx context.Context, w *workspace, result *Initialized) error {
	signs, err := w.detect()
	if err != nil {
		return err
	}
	result.Tools = append(result.Tools, slices.Sorted(maps.Keys(signs))...)
	root := result.Library
	if _, _, inRepository := git.Find(root); tree.Exists(root) && inRepository && (git.IsRoot(root) || len(w.Top().Skills) > 0) {
		return nil
	}
	result.Created = true
	if !s.Preview {
		// A repository cannot be undone, so none of this is.
		s.tx.Transient()
	}
	return s.scaffold(ctx, root)
}

// scaffold gives a personal library what it lacks of a new one.
func (s *session) scaffold(ctx context.Context, root string) error {
	if err := s.edit(newFiles(root, map[string]string{".gitattributes": gitAttributes})...); err != nil || s.Preview {
		return err
	}
	if err := git.Init(root); err != nil {
		return err
	}
	return s.installHook(ctx, root)
}

func (s *session) initProject(ctx context.Context, w *workspace, names []string, result *Initialized) error {
	tools, err := w.toolIDs(names)
	if err != nil {
		return err
	}
	// The record's lines stand alone, so git can keep both sides' when two people add skills.
	files := map[string]string{".gitattributes": gitAttributes + projectRecord + " merge=union\n"}
	if existing := w.ProfileFiles(profiles.Default); len(existing) > 0 {
		p, err := w.Profile(profiles.Default, w.tools)
		if err != nil {
			return err
		}
		named, _ := p.NamedTools()
		added := slices.DeleteFunc(tools, func(id string) bool { return slices.Contains(named, id) })
		result.Tools = slices.Concat(result.Tools, named, added)
		changes, err := w.editProfile(existing[0], func(src string) (string, error) { return appendAll(src, []string{"tools"}, added) })
		if err != nil {
			return err
		}
		return s.edit(append(changes, missingFiles(result.Library, files)...)...)
	}
	if tools == nil {
		if tools, err = w.likelyTools(); err != nil {
			return err
		}
	}
	result.Created, result.Tools = true, tools
	files["profiles/default.yaml"] = fmt.Sprintf(projectProfile, yamldoc.List(tools))
	if err := s.edit(newFiles(result.Library, files)...); err != nil || s.Preview {
		return err
	}
	return s.installHook(ctx, result.Library)
}

// likelyTools returns the tools that a project shows signs of, and those on this machine.
func (w *workspace) likelyTools() ([]string, error) {
	signs, err := w.detect()
	if err != nil {
		return nil, err
	}
	user := *w
	user.places = &tool.Scope{Machine: w.Machine, Root: w.Machine.Home}
	onMachine, err := user.detect()
	if err != nil {
		return nil, err
	}
	maps.Copy(signs, onMachine)
	tools := slices.DeleteFunc(slices.Sorted(maps.Keys(signs)), func(id string) bool { return w.tools.Lookup(id).Project == "" })
	if len(tools) == 0 {
		return nil, fault.New("no AI tool was detected here or on this machine").Next("name the project's tools: %s", w.Command("init --tools claude-code,codex"))
	}
	return tools, nil
}
