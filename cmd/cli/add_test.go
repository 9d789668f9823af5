package cli

import (
	"testing"

	"github.com/skills-manager/skills-manager/core/source"
)

func TestParsePicks(t *testing.T) {
	offers := []source.Offer{{Name: "a"}, {Name: "b-c"}, {Name: "d"}}
	for answer, want := range map[string]string{"": "", "1,3": "ad", "2-3 A": "b-cda", "b-c": "b-c", "ALL": "ab-cd", "0": "!", "3-2": "!", "4": "!", "x": "!"} {
		picked, err := parsePicks(answer, offers)
		got := ""
		for _, offer := range picked {
			got += offer.Name
		}
		if err != nil {
			got = "!"
		}
		if got != want {
			t.Errorf("%q picks %q, want %q", answer, got, want)
		}
	}
}
