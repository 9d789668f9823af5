package export

import (
	"bytes"
	"path/filepath"
	"testing"

	"github.com/skills-manager/skills-manager/core/skill"
	"github.com/skills-manager/skills-manager/core/tree"
)

func FuzzBundle(f *testing.F) {
	f.Add([]byte("plain\n"))
	f.Add([]byte(bundleMarker + "1 -->\n\nFile \"../x\" (mode 644, text):\n```\nx\n```\n"))
	f.Add([]byte("```\r\n\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		files, _ := Unbundle(tree.NewFile(skill.MainFile, data))
		for _, file := range files {
			if !filepath.IsLocal(file.Path) {
				t.Fatalf("%q leaves the skill", file.Path)
			}
		}
		s, err := skill.Read("a", "", tree.Of(tree.NewFile(skill.MainFile, []byte("---\nname: a\ndescription: d\n---\nText.\n")), tree.NewFile("file", data)))
		if err != nil {
			t.Fatal(err)
		}
		bundle, err := Bundle(s)
		if err != nil {
			t.Fatal(err)
		}
		files, err = Unbundle(tree.NewFile(skill.MainFile, bundle))
		if back, _ := files.Find("file"); err != nil || len(files) != 2 || !bytes.Equal(back.Data, data) {
			t.Fatalf("%q came back as %q (%v)", data, back.Data, err)
		}
	})
}
