package source

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/revision"
)

// Store says where sources are kept and how they are reached.
type Store struct {
	// Cache holds a bare repository for each source. Deleting it changes only speed.
	Cache string
	// Originals holds skills as they were copied from plain folders, which have no history to ask.
	Originals string
	Network   git.Network
}

// mirror is a git.Mirror, or a git.Anonymous where there is no git binary.
type mirror interface {
	revision.Objects
	Refs(ctx context.Context) (map[string]string, error)
	Fetch(ctx context.Context, ref string) (string, error)
	Find(ctx context.Context, id string) (string, error)
	History(ctx context.Context, commit, path string, limit int) ([]string, error)
	Files(ctx context.Context, commit string) ([]git.Entry, error)
}

// Source is an open repository or folder. It is for one goroutine; close it after its files are used.
type Source struct {
	store     Store
	url       string
	mirror    mirror
	lock      *flock.Flock
	snapshots map[string]fetched
}

type fetched struct {
	*Snapshot
	err error
}

// open prepares to read a source. It does not reach for it yet.
func (s Store) open(url string) *Source {
	return &Source{store: s, url: url, snapshots: map[string]fetched{}}
}

// close frees the cache for other processes.
func (s *Source) close() {
	for _, f := range s.snapshots {
		if f.Snapshot != nil {
			f.content.Close()
		}
	}
	if s.lock != nil {
		_ = s.lock.Close()
	}
}

func (s *Source) cacheDir() string {
	return filepath.Join(s.store.Cache, fmt.Sprintf("%.10x", sha256.Sum256([]byte(git.Redact(s.url)))))
}

func (s *Source) connect(ctx context.Context) error {
	if s.mirror != nil {
		return nil
	}
	if !git.Installed() {
		anonymous, err := git.OpenAnonymous(s.url, s.store.Network)
		if err == nil {
			s.mirror = anonymous
		}
		return err
	}
	if err := s.acquire(ctx); err != nil {
		return err
	}
	cached, err := git.OpenMirror(ctx, s.cacheDir(), s.url, s.store.Network)
	if err == nil {
		s.mirror = cached
	}
	return err
}

func (s *Source) acquire(ctx context.Context) error {
	if s.lock != nil {
		return nil
	}
	if err := os.MkdirAll(s.store.Cache, 0o700); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, git.DefaultTimeout)
	defer cancel()
	lock := flock.New(s.cacheDir() + ".lock")
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); err != nil {
		return fault.At(lock.Path(), 0, "another skills-manager is fetching this source: %w", err)
	}
	s.lock = lock
	return nil
}

// at returns the source as it is at a branch, tag or commit. "" is the default branch.
// Each is fetched once, however often it is asked for.
func (s *Source) at(ctx context.Context, ref string) (*Snapshot, error) {
	f, ok := s.snapshots[ref]
	if !ok {
		f.Snapshot, f.err = s.fetch(ctx, ref)
		// What a damaged cache causes has no known cause; a first fetch then starts afresh.
		if cause := git.CauseOf(f.err); f.err != nil && (cause == "" || cause == git.Unknown) && len(s.snapshots) == 0 && s.lock != nil {
			s.mirror = nil
			_ = os.RemoveAll(s.cacheDir())
			f.Snapshot, f.err = s.fetch(ctx, ref)
		}
		s.snapshots[ref] = f
	}
	return f.Snapshot, f.err
}

func (s *Source) fetch(ctx context.Context, ref string) (*Snapshot, error) {
	if err := s.connect(ctx); err != nil {
		return nil, err
	}
	commit, err := s.mirror.Fetch(ctx, ref)
	if git.CauseOf(err) == git.NoSuchRef && IsCommit(ref) {
		found, findErr := s.mirror.Find(ctx, ref)
		if found != "" || findErr != nil {
			commit, err = found, findErr
		}
	}
	if err != nil {
		return nil, err
	}
	entries, err := s.mirror.Files(ctx, commit)
	if err != nil {
		return nil, err
	}
	return &Snapshot{URL: git.Redact(s.url), Ref: ref, Commit: commit, source: s, content: revision.Of(s.mirror, entries)}, nil
}

// read returns what a spelling names, and the path in it below which to look.
// A folder is read as it is, unless it is a repository with nothing uncommitted.
func (s *Source) read(ctx context.Context, spec Spec) (snapshot *Snapshot, below string, err error) {
	if spec.Page != "" {
		if err := s.connect(ctx); err != nil {
			return nil, "", err
		}
		refs, err := s.mirror.Refs(ctx)
		if err != nil {
			return nil, "", err
		}
		spec.splitPage(refs)
		if err := checkAddress(spec.URL, spec.Ref); err != nil {
			return nil, "", err
		}
	}
	if spec.Ref == "" && filepath.IsAbs(s.url) && !isCommitted(ctx, s.url) {
		snapshot, err = s.folder()
	} else {
		snapshot, err = s.at(ctx, spec.Ref)
	}
	return snapshot, spec.Path, err
}

func isCommitted(ctx context.Context, dir string) bool {
	if !git.IsRoot(dir) {
		return git.IsBare(dir)
	}
	status, err := git.Repo{Dir: dir}.Status(ctx)
	return err == nil && status.Head != "" && len(status.Changed) == 0
}
