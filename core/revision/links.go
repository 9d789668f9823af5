package revision

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
)

const (
	maxLinkHops  = 40
	maxLinkBytes = 4096
)

var errLoop = errors.New("the link is a loop")

// Resolve follows the links in a path, within the revision. A link that leaves it is an error.
func (r *Revision) Resolve(ctx context.Context, name string) (string, error) {
	resolved, todo := "", strings.Split(name, "/")
	for hops := 0; len(todo) > 0; {
		next := path.Join(resolved, todo[0])
		todo = todo[1:]
		if next == ".." {
			return "", outside(name)
		}
		if entry, ok := r.Entry(next); !ok || entry.Mode != git.Link {
			resolved = next
			continue
		}
		if hops++; hops > maxLinkHops {
			return "", errLoop
		}
		if err := r.readLinks(ctx); err != nil {
			return "", err
		}
		target := r.links[next]
		if strings.HasPrefix(target, "/") || strings.ContainsAny(target, `:\`) {
			return "", outside(name)
		}
		todo = append(strings.Split(target, "/"), todo...)
	}
	if resolved == "." {
		return "", nil
	}
	return resolved, nil
}

func outside(name string) error {
	return fault.At(name, 0, "links outside the skill's repository").Next("its author must replace the link with a copy")
}

// readLinks reads every link at once, since each read may be a request to a remote.
func (r *Revision) readLinks(ctx context.Context) error {
	if r.links != nil {
		return nil
	}
	links := map[string]string{}
	entries := slices.DeleteFunc(slices.Clone(r.entries), func(e git.Entry) bool { return e.Mode != git.Link })
	err := r.objects.Stream(ctx, entries, func(entry git.Entry, _ int64, content io.Reader) error {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkBytes))
		links[entry.Path] = string(target)
		return err
	})
	if err == nil {
		r.links = links
	}
	return err
}
