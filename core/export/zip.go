package export

import (
	"archive/zip"
	"bytes"
	"io"
	"io/fs"
	"time"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

// Zip returns an archive with a folder for each skill. The same skills always give the same bytes.
func Zip(skills ...*skill.Skill) ([]byte, error) {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, s := range skills {
		files, err := inForm(s, specMain)
		if err != nil {
			return nil, err
		}
		for _, f := range files {
			if err := addEntry(archive, s.ID+"/"+f.Path, f); err != nil {
				return nil, err
			}
		}
	}
	err := archive.Close()
	return data.Bytes(), err
}

func addEntry(archive *zip.Writer, name string, f tree.File) error {
	header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(portableMode(f))
	out, err := archive.CreateHeader(header)
	if err != nil {
		return err
	}
	in, err := f.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	_, err = io.Copy(out, in)
	return err
}

// portableMode is the same whatever the umask was.
func portableMode(f tree.File) fs.FileMode {
	if f.Executable() {
		return 0o755
	}
	return 0o644
}
