package git

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Mirror is a bare cache of somebody else's repository. It fetches one commit at a time,
// without history, and the content of files only when they are read.
type Mirror struct {
	remote  Remote
	commits map[string]bool // listed so far: their blobs may be asked for
	history map[string]bool // every commit of the branches and tags, once this run has needed them
}

// OpenMirror opens or makes the cache in dir. The caller keeps other processes out of it.
func OpenMirror(ctx context.Context, dir, url string, network Network) (*Mirror, error) {
	m := &Mirror{remote: Remote{Repo: Repo{Dir: dir, bare: true}, Name: "origin", URL: url, Network: network}, commits: map[string]bool{}}
	repo := m.remote.Repo
	if stored, _ := repo.Line(ctx, "config", "--local", "remote.origin.url"); stored != Redact(url) {
		if err := m.create(ctx, "sha1"); err != nil {
			return nil, err
		}
	}
	_ = os.Remove(filepath.Join(dir, "shallow.lock")) // left by a run that was killed
	return m, nil
}

func (m *Mirror) create(ctx context.Context, hash string) error {
	repo := m.remote.Repo
	if err := os.RemoveAll(repo.Dir); err != nil {
		return err
	}
	if err := os.MkdirAll(repo.Dir, 0o700); err != nil {
		return err
	}
	if _, err := repo.Run(ctx, "init", "--quiet", "--bare", "--template=", "--object-format="+hash); err != nil {
		return err
	}
	url, err := repo.Line(ctx, "ls-remote", "--get-url", "--", Redact(m.remote.URL))
	if err != nil {
		return err
	}
	if filepath.IsAbs(url) || strings.HasPrefix(url, "file://") {
		// A repository on this machine leaves out blobs only when told that it may.
		serve := "git -c uploadpack.allowFilter=true -c uploadpack.allowAnySHA1InWant=true upload-pack"
		if _, err := repo.Run(ctx, "config", "remote.origin.uploadpack", serve); err != nil {
			return err
		}
	}
	_, err = repo.Run(ctx, "config", "remote.origin.url", Redact(m.remote.URL))
	return err
}

// Refs lists the remote's branches and tags.
func (m *Mirror) Refs(ctx context.Context) (map[string]string, error) {
	refs, _, err := m.remote.Refs(ctx)
	return refs, err
}

// Fetch returns the commit that a branch, a tag or a whole commit ID names now. "" is the default branch.
func (m *Mirror) Fetch(ctx context.Context, ref string) (string, error) {
	local := fmt.Sprintf("refs/fetched/%.10x", sha256.Sum256([]byte(ref)))
	if commit, _ := m.remote.Repo.Resolve(ctx, local); commit != "" && commit == ref {
		return commit, nil
	}
	if m.history[ref] {
		return ref, nil
	}
	err := m.fetch(ctx, "+"+cmp.Or(ref, "HEAD")+":"+local)
	if CauseOf(err) == NoSuchRef && ref == "" {
		// The HEAD of a bare repository may name a branch that nobody pushed.
		if refs, head, _ := m.remote.Refs(ctx); MainBranch(refs, head) != "" {
			err = m.fetch(ctx, "+refs/heads/"+MainBranch(refs, head)+":"+local)
		}
	}
	if err != nil {
		return "", err
	}
	return m.remote.Repo.Line(ctx, "rev-parse", "--verify", local+"^{commit}")
}

// Find returns the commit that an ID abbreviates, or "". It fetches the history, without contents.
func (m *Mirror) Find(ctx context.Context, id string) (string, error) {
	if err := m.fetchHistory(ctx); err != nil {
		return "", err
	}
	for _, commit := range slices.Sorted(maps.Keys(m.history)) {
		if strings.HasPrefix(commit, strings.ToLower(id)) {
			return commit, nil
		}
	}
	return "", nil
}

// History lists the newest commits that changed a path.
func (m *Mirror) History(ctx context.Context, commit, path string, limit int) ([]string, error) {
	if err := m.fetchHistory(ctx); err != nil {
		return nil, err
	}
	// Unlike log, this reads no .mailmap, which git would fetch with no time limit.
	args := []string{"rev-list", "--date-order", "--full-history", "--simplify-merges", "--max-count=" + strconv.Itoa(limit), commit}
	out, err := m.remote.Repo.Run(ctx, withPaths(args, []string{path})...)
	return strings.Fields(string(out)), err
}

func (m *Mirror) fetchHistory(ctx context.Context) error {
	if m.history != nil {
		return nil
	}
	m.history = map[string]bool{}
	var out []byte
	err := m.fetch(ctx, "+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*")
	if err == nil {
		out, err = m.remote.Repo.Run(ctx, "rev-list", "--all")
	}
	for commit := range strings.FieldsSeq(string(out)) {
		m.history[commit] = true
	}
	if err != nil {
		m.history = nil
	}
	return err
}

func (m *Mirror) fetch(ctx context.Context, refspecs ...string) error {
	depth := "--depth=1"
	if m.history != nil {
		// A shallow fetch would cut the history off again. Unlike --unshallow, this works when it is whole.
		depth = "--depth=2147483647"
	}
	options := []string{"--no-tags", "--filter=blob:none", depth}
	err := m.remote.Fetch(ctx, options, refspecs...)
	if CauseOf(err) == Unknown && strings.Contains(err.Error(), "server sha256") {
		if err = m.create(ctx, "sha256"); err == nil {
			err = m.remote.Fetch(ctx, options, refspecs...)
		}
	}
	if CauseOf(err) == Unknown && strings.Contains(err.Error(), "does not support shallow") {
		return m.remote.Fetch(ctx, []string{"--no-tags"}, refspecs...)
	}
	return err
}

// Files lists a fetched commit.
func (m *Mirror) Files(ctx context.Context, commit string) ([]Entry, error) {
	m.commits[commit] = true
	return m.remote.Repo.Files(ctx, commit)
}

// Stream is Repo.Stream, after one request for the blobs that are missing.
func (m *Mirror) Stream(ctx context.Context, entries []Entry, visit func(Entry, int64, io.Reader) error) error {
	if len(entries) == 0 {
		return nil
	}
	missing, err := m.missing(ctx, entries)
	if err == nil && len(missing) > 0 {
		err = m.remote.fetchBlobs(ctx, missing)
	}
	if err != nil {
		return err
	}
	return m.remote.Repo.Stream(ctx, entries, visit)
}

func (m *Mirror) missing(ctx context.Context, entries []Entry) ([]string, error) {
	wanted := make(map[string]bool, len(entries))
	for _, entry := range entries {
		wanted[entry.ID] = true
	}
	out, err := m.remote.Repo.exec(ctx, command{
		Args:  []string{"rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk", "--stdin"},
		Stdin: strings.NewReader(strings.Join(slices.Collect(maps.Keys(m.commits)), "\n") + "\n"),
	})
	var missing []string
	for record := range strings.FieldsSeq(string(out)) {
		if id, ok := strings.CutPrefix(record, "?"); ok && wanted[id] {
			missing = append(missing, id)
		}
	}
	return missing, err
}
