package tree

import (
	"io/fs"
	"time"
)

// Info is what a stat call says of a file.
type Info struct {
	Mode fs.FileMode
	Size int64
	// Modified can be set by any program; Changed only by the system. Both are Unix nanoseconds.
	Modified, Changed int64
	Device, Inode     uint64
}

// File describes a regular file that has not been read. Copies stay writable by their owner.
func (info Info) File(path, source string) File {
	return File{Path: path, Mode: info.Mode.Perm()&0o755 | 0o600, Size: info.Size, Source: source}
}

// Stamp sums up the metadata of some files, so that any change to them shows without reading them.
type Stamp struct {
	Sum uint64
	// Newest is the latest change among them.
	Newest int64
}

// Add folds one more file into the stamp.
func (s *Stamp) Add(info Info) {
	for _, v := range [...]uint64{uint64(info.Mode), uint64(info.Size), uint64(info.Modified), uint64(info.Changed), info.Inode} {
		s.Sum = (s.Sum ^ v ^ 0x9e3779b97f4a7c15) * 0xff51afd7ed558ccd
		s.Sum ^= s.Sum >> 32
	}
	s.Newest = max(s.Newest, info.Changed)
}

// maxTick is longer than a step of any system's clock.
const maxTick = 20 * time.Millisecond

// Settled reports whether any later edit must get a newer time than the stamp has seen.
// File times move in ticks, and an edit within the same tick would hide.
func (s Stamp) Settled() bool {
	if s.ticksSlowly() {
		return time.Since(time.Unix(0, s.Newest)) > 2*time.Second
	}
	return fileClock() > s.Newest
}

// ticksSlowly reports FAT and its like, which are not worth waiting for.
func (s Stamp) ticksSlowly() bool { return s.Newest%int64(10*time.Millisecond) == 0 }

// Settle waits until the stamp is Settled, if that is a matter of a tick.
// What is read afterwards may be remembered under the stamp if Settle returns true.
func (s Stamp) Settle() bool {
	for !s.Settled() {
		if s.ticksSlowly() || time.Until(time.Unix(0, s.Newest)) > maxTick {
			return false
		}
		time.Sleep(200 * time.Microsecond)
	}
	return true
}
