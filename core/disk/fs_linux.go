package disk

import (
	"errors"
	"path/filepath"

	"golang.org/x/sys/unix"
)

func exchangeCall(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}

func renameNewCall(from, to string) error {
	return unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_NOREPLACE)
}

// crossesMounts finds bind mounts, which share a device: Linux compares mounts before it looks for the source.
func crossesMounts(a, b string) bool {
	const absent = ".skills-manager-probe"
	return errors.Is(exchangeCall(filepath.Join(a, absent), filepath.Join(b, absent)), unix.EXDEV)
}
