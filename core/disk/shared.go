package disk

import (
	"io/fs"
	"os"
	"strings"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

const maxSharedBytes = 64 << 20

// parts is the text of a file that we share with the user, seen as the parts that we may own.
type parts interface {
	get(part string) (text string, found bool)
	// with returns the file's text after setting some parts. An empty text removes one.
	with(changed map[string]string) (string, error)
}

type sharedFile struct {
	parts
	kind   Kind
	exists bool
	mode   fs.FileMode
	text   string
}

func readShared(path string, kind Kind) (*sharedFile, error) {
	file := &sharedFile{kind: kind, mode: 0o644}
	info, err := tree.Lstat(path)
	switch {
	case isAbsent(err):
	case err != nil:
		return nil, err
	case !info.Mode.IsRegular():
		return nil, fault.At(path, 0, "not a regular file").Next("move it away")
	case info.Size > maxSharedBytes:
		return nil, fault.At(path, 0, "larger than the limit of %d MiB for a shared file", maxSharedBytes>>20)
	default:
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		file.exists, file.mode, file.text = true, info.Mode.Perm(), string(data)
	}
	if strings.Contains(file.text, "\x00") {
		return nil, fault.At(path, 0, "is UTF-16 or not text, which the tools that load it do not read").Next("save it as UTF-8")
	}
	if kind == Entry {
		file.parts, err = parseEntries(file.text)
	} else {
		file.parts, err = parseSections(file.text)
	}
	if err != nil {
		return nil, fault.In(path, err)
	}
	return file, nil
}

func (f *sharedFile) state(part string, hashing tree.Hashing) State {
	text, found := f.get(part)
	if !found {
		return State{}
	}
	return State{Kind: f.kind, Files: Single([]byte(text), hashing).Files}
}
