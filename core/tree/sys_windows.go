package tree

import (
	"io/fs"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Stat describes a path, following links.
func Stat(path string) (Info, error) { return stat(path, os.Stat, 0) }

// Lstat describes a path itself.
func Lstat(path string) (Info, error) {
	return stat(path, os.Lstat, windows.FILE_FLAG_OPEN_REPARSE_POINT)
}

// Dir is a folder to resolve names in.
type Dir struct{ path string }

// OpenDir opens a folder. If that fails, every call on the result fails too.
func OpenDir(path string) Dir { return Dir{path: path} }

// Close releases the folder.
func (Dir) Close() {}

// Stat describes a name in the folder, or a path below that name, following links.
func (d Dir) Stat(name, below string) (Info, error) { return Stat(filepath.Join(d.path, name, below)) }

// Lstat is Stat for a link itself.
func (d Dir) Lstat(name, below string) (Info, error) {
	return Lstat(filepath.Join(d.path, name, below))
}

// fileBasicInfo is FILE_BASIC_INFO, the only place where Windows gives the change time.
type fileBasicInfo struct {
	created, accessed, written, changed windows.Filetime
	attributes                          uint64
}

func stat(path string, describe func(string) (fs.FileInfo, error), flags int) (Info, error) {
	fi, err := describe(path)
	if err != nil {
		return Info{}, err
	}
	info := Info{Mode: fi.Mode(), Size: fi.Size(), Modified: fi.ModTime().UnixNano()}
	info.Changed = info.Modified
	// A file that another program holds exclusively still has its modification time.
	f, err := os.OpenFile(path, os.O_RDONLY|windows.FILE_FLAG_BACKUP_SEMANTICS|flags, 0)
	if err != nil {
		return info, nil //nolint:nilerr // See above.
	}
	defer f.Close()
	var basic fileBasicInfo
	if windows.GetFileInformationByHandleEx(windows.Handle(f.Fd()), windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))) == nil {
		info.Changed = basic.changed.Nanoseconds()
	}
	var identity windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &identity) == nil {
		info.Device = uint64(identity.VolumeSerialNumber)
		info.Inode = uint64(identity.FileIndexHigh)<<32 | uint64(identity.FileIndexLow)
	}
	return info, nil
}

func readFile(path string, _ int64, _ []byte) ([]byte, error) { return os.ReadFile(path) }

// Writable reports whether this user may create files in a folder.
func Writable(dir string) bool {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return false
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.FILE_WRITE_DATA, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	return err == nil && windows.CloseHandle(handle) == nil
}
