package search

import (
	"fmt"
	"testing"
)

func TestWordInEveryBodyStillCountsInAName(t *testing.T) {
	documents := []Document{{Name: "spring-release", Body: "release"}, {Name: "spring-setup", Body: "release spring"}}
	for i := range 500 {
		documents = append(documents, Document{Name: fmt.Sprint("other-", i), Body: "release the spring"})
	}
	matches := NewIndex(documents).Search("my spring release", 2)
	if matches[0].Index != 0 || matches[0].Score < 0.2 {
		t.Errorf("got %+v", matches)
	}
}
