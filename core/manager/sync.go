package manager

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/skills-manager/skills-manager/core/clone"
	"github.com/skills-manager/skills-manager/core/diff"
	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/text"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Asker puts a yes-or-no question to the user, and returns an error unless the answer is yes.
// A nil Asker always declines.
type Asker func(question string) error

func (ask Asker) confirm(question string) error {
	if ask == nil {
		return fault.New("%s This needs your answer", question).Next("run `skills-manager sync` in a terminal")
	}
	return ask(question)
}

// SyncRequest steers Sync. The zero value is the daily command.
type SyncRequest struct {
	Mode
	// Libraries limits the run to those named.
	Libraries []string
	NoPush    bool
	// Branch gets the commits in place of the branch that a library follows.
	Branch  string
	Prefer  diff.Side
	Network git.Network
	Ask     Asker
}

// Synced is the result of a command that exchanges commits.
type Synced struct {
	Libraries []LibrarySync `json:"libraries"`
	*Outcome
}

// LibrarySync is what came and went in one library.
type LibrarySync struct {
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
	Pin  string `json:"pin,omitempty"`
	// Failed is true if something was left undone. The outcome says what.
	Failed bool `json:"failed"`
	clone.Report
}

// sharing is a session that exchanges commits, and then applies what they brought.
type sharing struct {
	*session
	SyncRequest
	result *Synced
	opened []*clone.Clone
	// released is as in ApplyRequest.
	released []string
}

func (m *Manager) share(command string, req SyncRequest, body func(*sharing) error) (Synced, error) {
	result := Synced{Libraries: []LibrarySync{}}
	if m.Project {
		return result, fault.Usage("a project's library travels with the project's own repository").Next("leave out --project")
	}
	var err error
	result.Outcome, err = m.write(command, req.Mode, func(s *session) error {
		sh := &sharing{session: s, SyncRequest: req, result: &result}
		defer sh.close()
		if err := body(sh); err != nil {
			return err
		}
		return sh.applyResult()
	})
	return result, err
}

func (s *sharing) close() {
	for _, c := range s.opened {
		c.Close()
	}
}

func (s *sharing) open(ctx context.Context, root string) (*clone.Clone, error) {
	c, err := clone.Open(ctx, root, s.Network)
	if err != nil {
		return nil, source.Explained(err)
	}
	s.opened = append(s.opened, c)
	return c, nil
}

// Sync commits, fetches, merges and pushes every library, and then applies.
func (m *Manager) Sync(ctx context.Context, req SyncRequest) (Synced, error) {
	if req.Branch == "HEAD" || req.Branch != "" && !git.ValidRef(req.Branch) {
		return Synced{}, fault.Usage("%q is not a branch name", req.Branch)
	}
	return m.share("sync", req, func(s *sharing) error {
		libraries, teams, err := m.sharedLibraries(req.Libraries)
		if len(libraries) == 1 && libraries[0].Layer == library.Personal && !tree.Exists(libraries[0].Root) {
			s.outcome.note("", "there is no library to sync yet; run `skills-manager init --remote URL` or `skills-manager library add URL`")
		}
		for _, l := range libraries {
			if err := s.syncLibrary(ctx, l, linkOf(teams, l.Name)); err != nil {
				s.outcome.fail("", err)
			}
		}
		return err
	})
}

// sharedLibraries returns the team and personal libraries, or those of them that are named.
func (m *Manager) sharedLibraries(names []string) ([]*library.Library, library.Teams, error) {
	teams, err := library.LoadTeams(m.Machine)
	if err != nil {
		return nil, teams, err
	}
	all, err := m.Libraries()
	if err != nil {
		return nil, teams, err
	}
	stack := library.Stack{Libraries: all[1:]}
	for _, name := range names {
		if _, err := stack.Library(name); err != nil {
			return nil, teams, err
		}
	}
	return slices.DeleteFunc(stack.Libraries, func(l *library.Library) bool { return len(names) > 0 && !slices.Contains(names, l.Name) }), teams, nil
}

func linkOf(teams library.Teams, name string) library.TeamLink {
	if i := slices.IndexFunc(teams.Libraries, func(link library.TeamLink) bool { return link.Name == name }); i >= 0 {
		return teams.Libraries[i]
	}
	return library.TeamLink{}
}

func (s *sharing) syncLibrary(ctx context.Context, l *library.Library, link library.TeamLink) error {
	switch {
	case l.Layer == library.Team && !tree.Exists(l.Root):
		target, err := clone.Locate(ctx, link.URL, cmp.Or(link.Pin, link.Branch), s.Network)
		if err == nil {
			_, err = s.cloneTeam(ctx, l, target)
		}
		return err
	case !git.IsRoot(l.Root) && tree.Exists(l.Root):
		s.outcome.note("", "%s is not a git repository of its own, so it has no history and is not shared; run `skills-manager init`, with --remote URL to share it", l.Root)
		return nil
	case !git.IsRoot(l.Root):
		return nil
	}
	c, err := s.open(ctx, l.Root)
	if err != nil {
		return err
	}
	return s.record(ctx, l, c, link.Pin, s.exchange(ctx, l, c, link.Pin))
}

func (s *sharing) exchange(ctx context.Context, l *library.Library, c *clone.Clone, pin string) clone.Report {
	return c.Sync(ctx, clone.Options{
		Preview: s.session.Preview, NoPush: s.NoPush, PushTo: s.Branch, Prefer: s.Prefer, Pin: pin,
		Gate: s.gate(l.Root), Confirm: s.Ask.confirm,
	})
}

// record adds a library's report to the result, and readies the apply that follows.
func (s *sharing) record(ctx context.Context, l *library.Library, c *clone.Clone, pin string, report clone.Report) error {
	s.list(l, c, pin, report)
	// Without a remote nobody was asked about a library that is suddenly empty, so apply stays wary of it.
	if c.Remote.URL != "" {
		s.released = append(s.released, clone.Names(slices.Concat(report.Committed, report.Incoming), clone.Removed)...)
	}
	switch {
	case s.session.Preview:
		return s.pretendIncoming(ctx, l.Root, c, report.Incoming)
	case len(report.Incoming) > 0 || report.Pushed != "":
		return s.tx.Final("it fetched or pushed commits")
	}
	return nil
}

func (s *sharing) list(l *library.Library, c *clone.Clone, pin string, report clone.Report) {
	s.result.Libraries = append(s.result.Libraries, LibrarySync{
		Name: l.Name, URL: git.Redact(c.Remote.URL), Pin: pin, Failed: len(report.Problems) > 0, Report: report,
	})
	for _, problem := range report.Problems {
		s.outcome.fail("", problem)
	}
	if len(report.Local) > 0 {
		s.outcome.note("", "links and separate clones are not committed, and stay on this machine: %s", text.List(report.Local, 5))
	}
	if len(report.Ignored) > 0 {
		s.outcome.note("", "git ignores these, so their skills are shared without them: %s; `git check-ignore -v PATH` in %s names the rule", text.List(report.Ignored, 5), l.Root)
	}
}

// pretendIncoming lets a preview's plan see the skills that would come in.
func (s *sharing) pretendIncoming(ctx context.Context, root string, c *clone.Clone, incoming []clone.Change) error {
	var paths, places []string
	for _, change := range incoming {
		if change.IsSkill && change.Before != "" {
			s.pretended[filepath.Join(root, change.Before)] = nil
		}
		if change.IsSkill && change.After != "" {
			paths, places = append(paths, change.After), append(places, filepath.Join(root, filepath.Dir(change.After), change.Name))
		}
	}
	if len(paths) == 0 {
		return nil
	}
	after, err := c.Snapshot(ctx, c.Head)
	if err != nil {
		return err
	}
	folders, err := after.Read(ctx, paths, nil)
	for i, folder := range folders {
		s.pretended[places[i]] = folder.Files
	}
	return err
}

// applyResult leaves the tools as they were after a conflict, unless another library brought something.
func (s *sharing) applyResult() error {
	unsettled := slices.ContainsFunc(s.result.Libraries, func(l LibrarySync) bool { return l.Unsettled })
	if unsettled && !slices.ContainsFunc(s.result.Libraries, func(l LibrarySync) bool { return len(l.Incoming) > 0 }) {
		return nil
	}
	err := s.apply(ApplyRequest{released: s.released})
	if err != nil && len(s.result.Libraries) > 0 {
		s.outcome.fail("", err) // what came and went is still reported
		return nil
	}
	return err
}
