package git

import (
	"errors"
	"fmt"
	"strings"
)

// Cause is why talking to a remote failed.
type Cause string

// The causes, in the words that users read.
const (
	Offline   Cause = "could not be reached"
	TimedOut  Cause = "timed out"
	Refused   Cause = "refused your credentials"
	NotFound  Cause = "is not a repository that you can read"
	NoSuchRef Cause = "has no such branch, tag or commit"
	Raced     Cause = "moved on during the push"
	Rejected  Cause = "rejected the push"
	Unknown   Cause = "failed"
)

// RemoteError is a fetch or a push that failed.
type RemoteError struct {
	URL    string
	Cause  Cause
	Detail string // what git said
}

func (e *RemoteError) Error() string {
	return fmt.Sprintf("%s %s: %s", e.URL, e.Cause, strings.ReplaceAll(e.Detail, "\n", "; "))
}

// CauseOf returns the cause of a RemoteError, and "" for any other error.
func CauseOf(err error) Cause {
	if failure, ok := errors.AsType[*RemoteError](err); ok {
		return failure.Cause
	}
	return ""
}

// causeOf reads git's complaint, since every such failure has the same exit code. The first match wins.
func causeOf(stderr string) Cause {
	stderr = strings.ToLower(stderr)
	for _, known := range []struct {
		cause Cause
		signs []string
	}{
		{Rejected, []string{"hook declined", "exists; cannot create", "(refname conflict)"}},
		{Raced, []string{"(fetch first)", "(non-fast-forward)", "but expected", "(failed to update ref)",
			"(incorrect old value provided)", "reference already exists"}},
		{Rejected, []string{"[remote rejected]", "failed to push some refs"}},
		{Refused, []string{"authentication failed", "could not read username", "could not read password",
			"permission denied (", "access denied", "permission to ", "returned error: 401", "returned error: 403"}},
		{NoSuchRef, []string{"couldn't find remote ref", "not our ref", "unadvertised object"}},
		{TimedOut, []string{"timed out", "operation too slow"}},
		{Offline, []string{"could not resolve", "failed to connect", "couldn't connect", "unable to connect",
			"connection refused", "connection reset", "is unreachable", "no route to host", "unable to look up"}},
		{NotFound, []string{"does not appear to be a git repository", "' not found", "repository not found", "returned error: 404"}},
	} {
		for _, sign := range known.signs {
			if strings.Contains(stderr, sign) {
				return known.cause
			}
		}
	}
	return Unknown
}
