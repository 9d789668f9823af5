package git

import (
	"strings"
	"testing"
)

func TestAnUnknownOptionAsksForANewerGit(t *testing.T) {
	_, err := Repo{Dir: t.TempDir()}.Run(t.Context(), "init", "--from-a-later-git")
	if err == nil || !strings.HasSuffix(err.Error(), "install git "+OldestVersion+" or newer") || strings.Contains(err.Error(), "usage:") {
		t.Fatalf("got %v", err)
	}
}
