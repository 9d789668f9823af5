package intake

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

const (
	maxArchiveBytes   = tree.MaxSkillBytes
	maxArchiveEntries = 100_000
	maxLinkBytes      = 4096
)

// archive unpacks a zip file into a temporary folder, and reads that as a tree.
func (r *Reader) archive(file string) []*Found {
	temporary, err := os.MkdirTemp("", "skills-manager-import-")
	if err != nil {
		return failed(file, Skill, err)
	}
	r.mu.Lock()
	r.unpacked = append(r.unpacked, temporary)
	r.mu.Unlock()
	// A skill at the archive's root is named after the archive.
	root := filepath.Join(tree.Real(temporary), filepath.Base(filepath.Clean("/"+stem(file))))
	if err := unzip(file, root); err != nil {
		return failed(file, Skill, err)
	}
	found := walker{Reader: r, root: root, boundary: root, inArchive: true}.folder(root, 0)
	for _, f := range found {
		if f.Path = strings.Replace(f.Path, root, file, 1); f.Err != nil {
			problem := fault.From(f.Err)
			problem.Path, f.Err = strings.Replace(problem.Path, root, file, 1), problem
		}
	}
	return found
}

func unzip(file, dir string) error {
	archive, err := zip.OpenReader(file)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fault.At(file, 0, "cannot be read as a zip archive: %w", err).Next("download or export it again")
	}
	defer archive.Close()
	if cause := objection(archive.File); cause != nil {
		return fault.In(file, cause).Next("nothing of it was imported; ask its author for a sound archive")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, entry := range archive.File {
		if err := extract(root, entry); err != nil {
			return fault.At(file, 0, "%q cannot be unpacked: %s", entry.Name, fault.From(err).Cause).Next("nothing of it was imported; download or export it again")
		}
	}
	return nil
}

// entryPath also accepts the backslashes that some Windows programs write.
func entryPath(entry *zip.File) string { return strings.ReplaceAll(entry.Name, `\`, "/") }

func escapes(name string) bool {
	return !filepath.IsLocal(filepath.FromSlash(name)) || len(name) > 1 && name[1] == ':'
}

// objection refuses an archive by its listing. The zip reader holds each entry to the size that is listed.
func objection(entries []*zip.File) error {
	if len(entries) > maxArchiveEntries {
		return fault.New("more than the limit of %d entries in an archive", maxArchiveEntries)
	}
	var total uint64
	for _, entry := range entries {
		if escapes(entryPath(entry)) {
			return fault.New("the entry %q leads outside the archive's folder", entry.Name)
		}
		if total += min(entry.UncompressedSize64, maxArchiveBytes+1); total > maxArchiveBytes {
			return fault.New("expands past the limit of %d MiB for an archive", maxArchiveBytes>>20)
		}
	}
	return nil
}

func extract(root *os.Root, entry *zip.File) error {
	name := entryPath(entry)
	if strings.HasSuffix(name, "/") || entry.Mode().IsDir() || slices.Contains(strings.Split(name, "/"), "__MACOSX") {
		return nil
	}
	in, err := entry.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	if err := root.MkdirAll(path.Dir(name), 0o700); err != nil {
		return err
	}
	if entry.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(in, maxLinkBytes))
		if err != nil || escapes(path.Join(path.Dir(name), string(target))) || path.IsAbs(string(target)) {
			return errors.Join(err, errors.New("it links outside the archive's folder"))
		}
		return root.Symlink(string(target), name)
	}
	mode := fs.FileMode(0o644)
	if entry.Mode()&0o100 != 0 {
		mode = 0o755
	}
	out, err := root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in) //nolint:gosec // objection has bounded the size.
	return errors.Join(err, out.Close())
}
