package text

import (
	"strings"
	"testing"
)

func TestTokensCountsEachCharacterWhereverItStands(t *testing.T) {
	for before := range 20 {
		ascii := strings.Repeat("a", before)
		for s, want := range map[string]int{
			ascii:                       (before + 3) / 4,
			ascii + "é12345678":         (before + 9 + 3) / 4,
			ascii + "单元" + ascii + "测试": 4 + (2*before+3)/4,
		} {
			if got := Tokens(s); got != want {
				t.Errorf("Tokens(%q) = %d, want %d", s, got, want)
			}
		}
	}
}
