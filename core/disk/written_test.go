package disk

import (
	"testing"

	"github.com/skills-manager/skills-manager/core/tree"
)

func TestWrongTextDoesNotHideTheRightOne(t *testing.T) {
	written, text := Written(t.TempDir()), tree.NewFile("", []byte("text"))
	for _, data := range []string{"text", "edited meanwhile"} {
		_, err := written.save(written.packs(), func(add func(tree.Digest, []byte)) { add(text.Digest, []byte(data)) })
		must(t, err)
	}
	if found := written.Find(tree.Exact, []tree.Digest{text.Digest})[text.Digest]; string(found) != "text" {
		t.Errorf("found %q", found)
	}
}
