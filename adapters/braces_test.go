package adapters

import (
	"strings"
	"testing"
)

func TestExpandBraces(t *testing.T) {
	huge := strings.Repeat("{a,b}", 40)
	for glob, want := range map[string]string{
		"*.{ts,tsx}":  "*.ts *.tsx",
		"{a,b}/{c,d}": "a/c a/d b/c b/d",
		"{a,b{c,d}}":  "a bc bd",
		"{a}/{b":      "{a}/{b",
		`\{a,b}`:      `\{a,b}`,
		huge:          huge,
	} {
		if got := strings.Join(expandBraces([]string{glob}), " "); got != want {
			t.Errorf("%s gives %s, want %s", glob, got, want)
		}
	}
}
