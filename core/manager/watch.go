package manager

import (
	"context"
	"path/filepath"
	"time"

	"github.com/skills-manager/skills-manager/core/library"
	"github.com/skills-manager/skills-manager/core/source"
	"github.com/skills-manager/skills-manager/core/tree"
	"github.com/skills-manager/skills-manager/core/watch"
)

// retryAfter is the pause before Watch asks again for a lock that it did not get.
const retryAfter = 5 * time.Second

// OnChange is OnLibraryChange that also fires when a command has changed what is installed.
func (m *Manager) OnChange(ctx context.Context, changed func()) error {
	return m.follow(ctx, changed, m.Scope.RecordPath)
}

// OnLibraryChange calls changed once everything is being watched, and then after each change to a
// library, the settings, the selection or what is trusted. Changes made during a call cause one
// more. It returns nil when ctx ends, and an error if the system refuses to watch.
func (m *Manager) OnLibraryChange(ctx context.Context, changed func()) error {
	return m.follow(ctx, changed)
}

func (m *Manager) follow(ctx context.Context, changed func(), more ...string) error {
	// Links that arrived with a team's clone or a project are followed only within it.
	foreign := m.Machine.DataDir
	if m.Project {
		foreign = m.Scope.Root
	}
	watcher, err := watch.New(func(link, target string) bool { return !tree.Within(foreign, link) || tree.Within(foreign, target) })
	if err != nil {
		return err
	}
	defer watcher.Close()
	for err == nil {
		if err = watcher.Watch(append(m.watchedPaths(), more...)...); err == nil {
			changed()
			err = watcher.Wait(ctx)
		}
	}
	if ctx.Err() != nil {
		return nil
	}
	return err
}

func (m *Manager) watchedPaths() []string {
	paths := []string{m.Machine.ConfigDir, m.selectionPath(), m.trustPath()}
	// With broken settings there are no libraries, until the settings change again.
	libraries, _ := m.Libraries()
	for _, l := range libraries {
		if l.Layer == library.Bundled {
			continue
		}
		for _, part := range []string{library.SkillsDir, library.ProfilesDir, library.AdaptersDir, source.LockFile} {
			paths = append(paths, filepath.Join(l.Root, part))
		}
	}
	return paths
}

// Watch applies now and after every change, until ctx ends, and reports each run. The runs stay
// out of the undo history, where a day of saves would push out the commands that the user gave.
func (m *Manager) Watch(ctx context.Context, mode Mode, report func(*Outcome, error)) error {
	return m.OnLibraryChange(ctx, func() {
		for began := false; ; {
			report(m.write("watch", mode, func(s *session) error {
				if began = true; s.tx != nil {
					s.tx.Transient()
				}
				return s.apply(ApplyRequest{})
			}))
			if began {
				return
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(retryAfter):
			}
		}
	})
}

// Reload applies after reading every skill and every installed copy afresh.
func (m *Manager) Reload(mode Mode) (*Outcome, error) {
	return m.write("reload", mode, func(s *session) error { return s.apply(ApplyRequest{Rescan: true}) })
}
