package manager

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/disk"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/yamldoc"
)

// LibraryInfo is one library, and where it stands against its remote.
type LibraryInfo struct {
	Name   string        `json:"name"`
	Layer  library.Layer `json:"layer"`
	Path   string        `json:"path,omitempty"`
	Skills int           `json:"skills"`
	URL    string        `json:"url,omitempty"`
	Branch string        `json:"branch,omitempty"`
	Pin    string        `json:"pin,omitempty"`
	// Ahead and Behind count commits, as of the last fetch. Uncommitted counts files.
	Ahead       int          `json:"ahead"`
	Behind      int          `json:"behind"`
	Uncommitted int          `json:"uncommitted"`
	Error       *fault.Error `json:"error,omitempty"`
}

// ListLibraries describes the libraries in scope, lowest first. It reaches for remotes only if fetch is not nil.
func (m *Manager) ListLibraries(ctx context.Context, fetch *git.Network) ([]LibraryInfo, error) {
	w, err := m.load()
	if err != nil {
		return nil, err
	}
	teams, err := library.LoadTeams(m.Machine)
	if err != nil {
		return nil, err
	}
	infos := make([]LibraryInfo, len(w.Stack.Libraries))
	for i, l := range w.Stack.Libraries {
		link := linkOf(teams, l.Name)
		infos[i] = LibraryInfo{Name: l.Name, Layer: l.Layer, Path: l.Root, Skills: len(l.Skills), URL: git.Redact(link.URL), Pin: link.Pin}
		switch {
		case l.Layer == library.Team && !tree.Exists(l.Root):
			infos[i].Error = fault.At(l.Root, 0, "is missing").Next("skills-manager sync")
		case l.Root != "" && git.IsRoot(l.Root) && (git.Installed() || l.Layer == library.Team):
			if err := infos[i].readClone(ctx, fetch); err != nil {
				infos[i].Error = fault.From(source.Explained(err))
			}
		}
	}
	return infos, nil
}

func (info *LibraryInfo) readClone(ctx context.Context, fetch *git.Network) error {
	c, err := clone.Open(ctx, info.Path, *cmp.Or(fetch, &git.Network{}))
	if err != nil {
		return err
	}
	defer c.Close()
	if fetch != nil && c.Remote.URL != "" && info.Pin == "" {
		err = c.Fetch(ctx)
	}
	ahead, behind, countErr := c.Standing(ctx)
	info.URL, info.Branch, info.Ahead, info.Behind, info.Uncommitted = c.Remote.URL, c.Branch, ahead, behind, len(c.Changed)
	return cmp.Or(err, countErr)
}

// AddLibraryRequest names a team library.
type AddLibraryRequest struct {
	Mode
	URL string
	// Name defaults to the URL's last word. Pin is a tag or commit to stay on.
	Name, Pin string
	Network   git.Network
}

// AddLibrary stacks a team library under the personal one, or moves one that is there to another ref.
func (m *Manager) AddLibrary(ctx context.Context, req AddLibraryRequest) (Synced, error) {
	return m.share("library add "+git.Redact(req.URL), SyncRequest{Mode: req.Mode, Network: req.Network}, func(s *sharing) error {
		teams, err := library.LoadTeams(m.Machine)
		if err != nil {
			return err
		}
		if req.Pin != "" && !git.ValidRef(req.Pin) {
			return fault.Usage("%q is not a tag or commit", req.Pin)
		}
		target, err := s.locate(ctx, req.URL, req.Pin)
		if err != nil {
			return err
		}
		link, err := newLink(teams, req.Name, target)
		if err != nil {
			return err
		}
		l := &library.Library{Name: link.Name, Layer: library.Team, Root: library.TeamRoot(m.Machine, link.Name)}
		at := slices.IndexFunc(teams.Libraries, func(other library.TeamLink) bool { return other.Name == link.Name })
		var done bool
		if at >= 0 && tree.Exists(l.Root) {
			done, err = s.moveTeam(ctx, l, target)
		} else {
			done, err = s.cloneTeam(ctx, l, target)
		}
		if !done {
			return err
		}
		if at < 0 {
			at, teams.Libraries = len(teams.Libraries), append(teams.Libraries, link)
		}
		teams.Libraries[at] = link
		return s.saveTeams(teams)
	})
}

func newLink(teams library.Teams, name string, target clone.Target) (library.TeamLink, error) {
	link := library.TeamLink{Name: name, URL: git.Redact(target.URL), Pin: target.Pin}
	if !target.Main {
		link.Branch = target.Branch
	}
	for _, other := range teams.Libraries {
		if source.SameRepository(other.URL, link.URL) && name == "" {
			link.Name = other.Name
		}
	}
	link.Name = cmp.Or(link.Name, skill.Portable(source.RepositoryName(link.URL)))
	taken := linkOf(teams, link.Name)
	switch layer := library.Layer(link.Name); {
	case !skill.ValidID(link.Name):
		return link, fault.Usage("%q is not a library name: use lower-case letters, digits and single hyphens", link.Name)
	case layer == library.Bundled, layer == library.Personal, layer == library.Project, taken.Name != "" && !source.SameRepository(taken.URL, link.URL):
		return link, fault.New("the library name %q is taken", link.Name).Next("choose another with --name")
	}
	return link, nil
}

func (s *session) saveTeams(teams library.Teams) error {
	data, err := yamldoc.Marshal(teams)
	if err != nil {
		return err
	}
	changes, err := replaceFile(library.TeamsPath(s.Machine), data)
	if err != nil {
		return err
	}
	return s.edit(changes...)
}

// cloneTeam clones beside the library's place, and moves the clone there once it has passed the audit.
// A preview clones into a temporary folder.
func (s *sharing) cloneTeam(ctx context.Context, l *library.Library, target clone.Target) (done bool, err error) {
	const stagePrefix = ".clone-"
	parent := ""
	if !s.session.Preview {
		parent = filepath.Dir(l.Root)
		if err := os.MkdirAll(parent, 0o755); err != nil {
			return false, err
		}
		left, _ := fs.Glob(os.DirFS(parent), stagePrefix+"*") // by a run that was killed
		for _, name := range left {
			_ = os.RemoveAll(filepath.Join(parent, name))
		}
	}
	stage, err := os.MkdirTemp(parent, stagePrefix)
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(stage)
	if err := target.Init(stage); err != nil {
		return false, err
	}
	c, err := s.open(ctx, stage)
	if err != nil {
		return false, err
	}
	report := c.Follow(ctx, target, s.gate(l.Root).Receive, s.session.Preview)
	if s.list(l, c, target.Pin, report); len(report.Problems) > 0 || s.session.Preview {
		return len(report.Problems) == 0, nil
	}
	// A clone that was undone is still in the place, and may hold work.
	if tree.Exists(l.Root) {
		if err := s.edit(disk.Discard(l.Root)); err != nil {
			return false, err
		}
		if err := s.tx.Final("it replaced an earlier clone"); err != nil {
			return false, err
		}
	}
	if err := os.Rename(stage, l.Root); err != nil {
		return false, err
	}
	if !tree.Exists(filepath.Join(l.Root, library.SkillsDir)) {
		s.outcome.note("", "%s has no skills/ folder yet; start one with `skills-manager new NAME --team %[1]s`, or take skills from elsewhere in it with `skills-manager add URL`", l.Name)
	}
	return true, nil
}

func (s *sharing) moveTeam(ctx context.Context, l *library.Library, target clone.Target) (done bool, err error) {
	c, err := s.open(ctx, l.Root)
	if err != nil {
		return false, err
	}
	report := c.Follow(ctx, target, s.gate(l.Root).Receive, s.session.Preview)
	err = s.record(ctx, l, c, target.Pin, report)
	return err == nil && len(report.Problems) == 0, err
}

// RemoveLibrary takes a team library and its skills away. Its clone goes into the backups.
func (m *Manager) RemoveLibrary(ctx context.Context, name string, force bool, mode Mode) (*Outcome, error) {
	result, err := m.share("library remove "+name, SyncRequest{Mode: mode}, func(s *sharing) error {
		libraries, teams, err := m.sharedLibraries([]string{name})
		if err != nil {
			return err
		}
		l := libraries[0]
		if l.Layer != library.Team {
			return fault.Usage("only a team library can be removed")
		}
		if !force && tree.Exists(l.Root) {
			if err := s.checkPublished(ctx, l); err != nil {
				return err
			}
		}
		if s.released = []string{l.Root}; mode.Preview {
			w, err := s.load()
			if err != nil {
				return err
			}
			loaded, _ := w.Library(name) // it was found above
			for _, e := range loaded.Skills {
				s.pretended[e.Path] = nil
			}
		}
		teams.Libraries = slices.DeleteFunc(teams.Libraries, func(link library.TeamLink) bool { return link.Name == name })
		if err := s.saveTeams(teams); err != nil || !tree.Exists(l.Root) {
			return err
		}
		return s.edit(disk.Discard(l.Root))
	})
	return result.Outcome, err
}

func (s *sharing) checkPublished(ctx context.Context, l *library.Library) error {
	c, err := s.open(ctx, l.Root)
	if err != nil {
		return fault.From(err).Next("add --force to remove it anyway; it is backed up")
	}
	unpublished, err := c.Unpublished(ctx)
	if err == nil && unpublished {
		return fault.At(l.Root, 0, "holds work that is not on its remote").Next("share it with `skills-manager sync`, or add --force to back it up and remove it")
	}
	return err
}
