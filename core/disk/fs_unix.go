//go:build unix

package disk

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/unix"

	"github.com/skills-manager/skills-manager/core/tree"
)

// unsupported reports that a file system lacks a kind of rename.
func unsupported(err error) bool {
	return errors.Is(err, errors.ErrUnsupported) || errors.Is(err, unix.EINVAL)
}

// writeNew makes a file in four system calls, where package os takes nine, and describes it.
func writeNew(path string, data []byte, mode fs.FileMode) (info tree.Info, err error) {
	if err := step("write", path); err != nil {
		return info, err
	}
	fd, err := unix.Open(path, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, uint32(mode))
	if err != nil {
		return info, &fs.PathError{Op: "create", Path: path, Err: err}
	}
	for len(data) > 0 && (err == nil || errors.Is(err, unix.EINTR)) {
		var n int
		n, err = unix.Write(fd, data)
		data = data[max(n, 0):]
	}
	if err == nil {
		info, err = tree.Fstat(fd)
	}
	if closeErr := unix.Close(fd); err == nil {
		err = closeErr
	}
	if err != nil {
		return info, &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return info, nil
}
