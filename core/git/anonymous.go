package git

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	gogit "github.com/go-git/go-git/v5"
	"github.com/go-git/go-git/v5/config"
	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/filemode"
	"github.com/go-git/go-git/v5/plumbing/object"
	"github.com/go-git/go-git/v5/plumbing/transport"
	"github.com/go-git/go-git/v5/storage/memory"
)

// Anonymous stands in for a Mirror of a public HTTP repository on a machine without the git binary.
// It keeps nothing, fetches whole commits, and knows no history.
type Anonymous struct {
	url     string
	network Network
	storage *memory.Storage
}

// OpenAnonymous returns ErrNotInstalled for a URL that only the binary can reach.
func OpenAnonymous(url string, network Network) (*Anonymous, error) {
	if !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
		return nil, ErrNotInstalled
	}
	return &Anonymous{url: url, network: network, storage: memory.NewStorage()}, nil
}

func (a *Anonymous) remote(storage *memory.Storage) *gogit.Remote {
	return gogit.NewRemote(storage, &config.RemoteConfig{Name: "origin", URLs: []string{a.url}})
}

// Refs lists the remote's branches and tags.
func (a *Anonymous) Refs(ctx context.Context) (map[string]string, error) {
	ctx, _, stop := a.network.watch(ctx)
	defer stop()
	list, err := a.remote(a.storage).ListContext(ctx, &gogit.ListOptions{})
	refs := map[string]string{}
	for _, ref := range list {
		refs[ref.Name().String()] = ref.Hash().String()
	}
	return refs, a.failure(ctx, err)
}

// Fetch returns the commit that a branch, a tag or a whole commit ID names now. "" is the default branch.
func (a *Anonymous) Fetch(ctx context.Context, ref string) (string, error) {
	const local = "refs/fetched"
	ctx, alive, stop := a.network.watch(ctx)
	defer stop()
	fetched := memory.NewStorage() // go-git cannot add a commit to a shallow history
	err := a.remote(fetched).FetchContext(ctx, &gogit.FetchOptions{
		RefSpecs: []config.RefSpec{config.RefSpec("+" + cmp.Or(ref, "HEAD") + ":" + local)},
		Depth:    1, Tags: gogit.NoTags, Progress: alive,
	})
	if err != nil {
		return "", a.failure(ctx, err)
	}
	maps.Copy(a.storage.Objects, fetched.Objects)
	found, err := fetched.Reference(local)
	if err != nil {
		return "", err
	}
	if tag, err := object.GetTag(fetched, found.Hash()); err == nil {
		return tag.Target.String(), nil
	}
	return found.Hash().String(), nil
}

func (a *Anonymous) failure(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	failure := &RemoteError{URL: Redact(a.url), Cause: Offline, Detail: Redact(err.Error())}
	switch {
	case errors.Is(context.Cause(ctx), context.DeadlineExceeded):
		failure.Cause = TimedOut
	case errors.Is(err, transport.ErrAuthenticationRequired), errors.Is(err, transport.ErrAuthorizationFailed):
		failure.Cause, failure.Detail = Refused, "a login "+strings.TrimPrefix(ErrNotInstalled.Error(), "this ")
	case errors.Is(err, transport.ErrRepositoryNotFound):
		failure.Cause = NotFound
	case errors.Is(err, gogit.NoMatchingRefSpecError{}), errors.Is(err, gogit.ErrExactSHA1NotSupported):
		failure.Cause = NoSuchRef
	}
	return failure
}

// Find needs the binary.
func (*Anonymous) Find(context.Context, string) (string, error) { return "", ErrNotInstalled }

// History needs the binary.
func (*Anonymous) History(context.Context, string, string, int) ([]string, error) {
	return nil, ErrNotInstalled
}

// Files lists a fetched commit.
func (a *Anonymous) Files(_ context.Context, commit string) ([]Entry, error) {
	found, err := object.GetCommit(a.storage, plumbing.NewHash(commit))
	if err != nil {
		return nil, err
	}
	root, err := found.Tree()
	if err != nil {
		return nil, err
	}
	walker := object.NewTreeWalker(root, true, nil)
	defer walker.Close()
	var entries []Entry
	for {
		name, entry, err := walker.Next()
		if errors.Is(err, io.EOF) {
			slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
			return entries, nil
		}
		if err != nil {
			return nil, err
		}
		if entry.Mode != filemode.Dir {
			entries = append(entries, Entry{Path: name, Mode: Mode(entry.Mode.String()[1:]), ID: entry.Hash.String()})
		}
	}
}

// Stream passes the content of each entry to visit, in order.
func (a *Anonymous) Stream(_ context.Context, entries []Entry, visit func(Entry, int64, io.Reader) error) error {
	for _, entry := range entries {
		blob, err := a.storage.EncodedObject(plumbing.BlobObject, plumbing.NewHash(entry.ID))
		if err != nil {
			return err
		}
		content, err := blob.Reader()
		if err != nil {
			return err
		}
		if err := errors.Join(visit(entry, blob.Size(), content), content.Close()); err != nil {
			return err
		}
	}
	return nil
}
