//go:build unix

package tree

import (
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/sys/unix"
)

// Stat describes a path, following links.
func Stat(path string) (Info, error) { return statAt(unix.AT_FDCWD, path, 0) }

// Lstat describes a path itself.
func Lstat(path string) (Info, error) { return statAt(unix.AT_FDCWD, path, unix.AT_SYMLINK_NOFOLLOW) }

// Dir is an open folder. Names below it resolve much faster than whole paths.
type Dir struct{ fd int }

// OpenDir opens a folder. If that fails, every call on the result fails too.
func OpenDir(path string) Dir {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return Dir{fd: -1}
	}
	return Dir{fd: fd}
}

// Close releases the folder.
func (d Dir) Close() { _ = unix.Close(d.fd) }

// Stat describes a name in the folder, or a path below that name, following links.
func (d Dir) Stat(name, below string) (Info, error) { return statAt(d.fd, join(name, below), 0) }

// Lstat is Stat for a link itself.
func (d Dir) Lstat(name, below string) (Info, error) {
	return statAt(d.fd, join(name, below), unix.AT_SYMLINK_NOFOLLOW)
}

func join(name, below string) string {
	if below == "" {
		return name
	}
	return name + "/" + below
}

// Fstat describes an open file.
func Fstat(fd int) (Info, error) {
	var st unix.Stat_t
	err := unix.Fstat(fd, &st)
	return infoOf(&st), err
}

func statAt(fd int, name string, flags int) (Info, error) {
	var st unix.Stat_t
	if err := unix.Fstatat(fd, name, &st, flags); err != nil {
		return Info{}, &fs.PathError{Op: "stat", Path: name, Err: err}
	}
	return infoOf(&st), nil
}

func infoOf(st *unix.Stat_t) Info {
	mode := fs.FileMode(st.Mode) & fs.ModePerm
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
	case unix.S_IFDIR:
		mode |= fs.ModeDir
	case unix.S_IFLNK:
		mode |= fs.ModeSymlink
	default:
		mode |= fs.ModeIrregular
	}
	//nolint:unconvert // Dev is narrower on macOS.
	return Info{Mode: mode, Size: st.Size, Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), Device: uint64(st.Dev), Inode: st.Ino}
}

// readFile takes three system calls where os.ReadFile takes ten, and cannot block on a FIFO. It uses a buffer that has room.
func readFile(path string, size int64, buffer []byte) ([]byte, error) {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC|unix.O_NONBLOCK, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)
	data := buffer[:0]
	if int64(cap(data)) <= size {
		data = make([]byte, 0, size+1)
	}
	for {
		data = slices.Grow(data, 1)
		n, err := unix.Read(fd, data[len(data):cap(data)])
		if errors.Is(err, unix.EINTR) {
			continue
		}
		if err != nil {
			return nil, &fs.PathError{Op: "read", Path: path, Err: err}
		}
		if data = data[:len(data)+n]; n == 0 || int64(len(data)) == size {
			return data, nil
		}
	}
}

// Writable reports whether this user may create files in a folder.
func Writable(dir string) bool { return unix.Access(dir, unix.W_OK|unix.X_OK) == nil }
