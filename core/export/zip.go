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
func Zip(skills []*skill.Skill) ([]byte, error) {
	// Compressing is most of the work, so the skills are packed side by side and their entries copied as they are.
	parts, err := spellEach(skills, ZipOne)
	if err != nil {
		return nil, err
	}
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	data := bytes.NewBuffer(make([]byte, 0, size))
	archive := zip.NewWriter(data)
	for _, part := range parts {
		packed, err := zip.NewReader(bytes.NewReader(part), int64(len(part)))
		if err != nil {
			return nil, err
		}
		for _, entry := range packed.File {
			if err := archive.Copy(entry); err != nil {
				return nil, err
			}
		}
	}
	err = archive.Close()
	return data.Bytes(), err
}

// ZipOne returns the archive of one skill.
func ZipOne(s *skill.Skill) ([]byte, error) {
	files, err := inForm(s, specMain)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, f := range files {
		if err := addEntry(archive, s.ID+"/"+f.Path, f); err != nil {
			return nil, err
		}
	}
	err = archive.Close()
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
