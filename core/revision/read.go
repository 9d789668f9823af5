package revision

import (
	"context"
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/git"
	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Files past these sizes wait on disk.
const (
	memoryPerFile = 1 << 20
	memoryPerRead = 128 << 20
)

// Folder is the content of one path. A single-file skill is listed as SKILL.md.
type Folder struct {
	Files   tree.Tree
	Skipped []tree.Skipped
	// Err is why this path alone could not be read.
	Err error
}

// Read returns the content of some folders or files, in one batch, with links replaced by
// what they lead to. If keep is not nil, it picks files by their path in the folder.
func (r *Revision) Read(ctx context.Context, paths []string, keep func(name string) bool) ([]Folder, error) {
	folders := make([]Folder, len(paths))
	var wanted []git.Entry
	var owners []int
	for i, name := range paths {
		l := lister{Revision: r, root: name, keep: keep}
		if folders[i].Err = l.list(ctx); folders[i].Err == nil {
			folders[i].Skipped = l.skipped
			wanted = append(wanted, l.files...)
			owners = append(owners, slices.Repeat([]int{i}, len(l.files))...)
		}
	}
	sizes, held := make([]int64, len(paths)), int64(0)
	err := r.objects.Stream(ctx, wanted, func(entry git.Entry, size int64, content io.Reader) error {
		i := owners[0]
		owners, sizes[i] = owners[1:], sizes[i]+size
		switch {
		case size > tree.MaxFileBytes:
			folders[i].Err = fault.At(path.Join(paths[i], entry.Path), 0, "larger than the limit of %d MiB for a file", tree.MaxFileBytes>>20)
		case sizes[i] > tree.MaxSkillBytes:
			folders[i].Err = fault.At(paths[i], 0, "larger than the limit of %d MiB for a skill", tree.MaxSkillBytes>>20)
		}
		if folders[i].Err != nil {
			return nil //nolint:nilerr // The other folders go on.
		}
		file, err := r.file(entry, size, content, size > memoryPerFile || held > memoryPerRead)
		folders[i].Files, held = append(folders[i].Files, file), held+int64(len(file.Data))
		return err
	})
	for i := range folders {
		folders[i].Files = tree.Of(folders[i].Files...)
	}
	return folders, err
}

// ReadOne is Read for one path. A path that holds nothing gives an empty tree.
func (r *Revision) ReadOne(ctx context.Context, name string) (tree.Tree, error) {
	folders, err := r.Read(ctx, []string{name}, nil)
	return folders[0].Files, errors.Join(err, folders[0].Err)
}

func (r *Revision) file(entry git.Entry, size int64, content io.Reader, onDisk bool) (f tree.File, err error) {
	if onDisk {
		f = tree.File{Path: entry.Path, Mode: 0o644, Size: size}
		f.Source, f.Digest, err = r.spill(content)
	} else {
		data := make([]byte, size)
		_, err = io.ReadFull(content, data)
		f = tree.NewFile(entry.Path, data)
	}
	if entry.Mode == git.Executable {
		f.Mode = 0o755
	}
	return f, err
}

func (r *Revision) spill(content io.Reader) (name string, digest tree.Digest, err error) {
	if r.spool == "" {
		if r.spool, err = os.MkdirTemp("", "skills-manager-files-"); err != nil {
			return "", digest, err
		}
	}
	out, err := os.CreateTemp(r.spool, "")
	if err != nil {
		return "", digest, err
	}
	digest, err = tree.Exact.Stream(io.TeeReader(content, out))
	return out.Name(), digest, errors.Join(err, out.Close())
}

// lister works out which blobs make up one folder, and under which names.
type lister struct {
	*Revision
	root    string
	keep    func(string) bool
	files   []git.Entry
	skipped []tree.Skipped
	visited int
}

func (l *lister) list(ctx context.Context) error {
	target, err := l.Resolve(ctx, l.root)
	if err != nil {
		return fault.In(l.root, err)
	}
	name := ""
	if _, isFile := l.Entry(target); isFile {
		name = path.Base(l.root)
		if _, single := skill.At(name); single {
			name = skill.MainFile
		}
	}
	return l.walk(ctx, name, target, nil)
}

// walk adds what lies at a real path under another name. open holds the links being followed.
func (l *lister) walk(ctx context.Context, as, target string, open []string) error {
	for _, entry := range l.Below(target) {
		name := strings.Trim(as+"/"+strings.TrimPrefix(strings.TrimPrefix(entry.Path, target), "/"), "/")
		parts := strings.Split(name, "/")
		if slices.ContainsFunc(parts, tree.IsLitter) || l.keep != nil && !l.keep(name) {
			continue
		}
		var err error
		switch l.visited++; {
		case l.visited > tree.MaxFiles:
			return fault.At(l.root, 0, "more than the limit of %d files in a skill", tree.MaxFiles)
		case len(parts) > tree.MaxDepth+1:
			return fault.At(entry.Path, 0, "deeper than the limit of %d folders in a skill", tree.MaxDepth)
		case !filepath.IsLocal(name) || slices.ContainsFunc(parts, unsafeName):
			return fault.At(entry.Path, 0, "is not a name that a file of a skill can have")
		case entry.Mode == git.Submodule:
			l.skipped = append(l.skipped, tree.Skipped{Path: name, Reason: "a git submodule"})
		case entry.Mode == git.Link:
			err = l.follow(ctx, name, entry.Path, open)
		default:
			l.files = append(l.files, git.Entry{Path: name, Mode: entry.Mode, ID: entry.ID})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unsafeName reports the names that git itself refuses to check out.
func unsafeName(name string) bool {
	bare := strings.ToLower(strings.TrimRight(name, ". "))
	return name == "." || name == ".." || bare == ".git" || bare == "git~1" || strings.Contains(name, `\`)
}

func (l *lister) follow(ctx context.Context, name, link string, open []string) error {
	target, err := l.Resolve(ctx, link)
	switch {
	case err != nil && !errors.Is(err, errLoop):
		return err
	case err != nil, target == "", strings.HasPrefix(link, target+"/"), slices.Contains(open, link):
		l.skipped = append(l.skipped, tree.Skipped{Path: name, Reason: errLoop.Error()})
	case len(l.Below(target)) == 0:
		l.skipped = append(l.skipped, tree.Skipped{Path: name, Reason: "the link leads nowhere"})
	default:
		return l.walk(ctx, name, target, append(open, link))
	}
	return nil
}
