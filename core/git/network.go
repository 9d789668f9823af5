package git

import (
	"cmp"
	"context"
	"io"
	"strings"
	"time"
)

// DefaultTimeout is how long a remote may stay silent.
const DefaultTimeout = 2 * time.Minute

// Network says how to talk to remotes.
type Network struct {
	Interactive bool              // git and ssh may ask for a login on the terminal
	Progress    func(text string) // gets git's progress, a line at a time
	Timeout     time.Duration     // of silence; 0 is DefaultTimeout
}

func (n Network) limit() time.Duration { return cmp.Or(n.Timeout, DefaultTimeout) }

// watch returns a context that ends when nothing has been written to alive for the time limit.
// A slow transfer reports its progress there, and so goes on.
func (n Network) watch(ctx context.Context) (watched context.Context, alive io.Writer, stop func()) {
	watched, cancel := context.WithCancelCause(ctx)
	silence := time.AfterFunc(n.limit(), func() { cancel(context.DeadlineExceeded) })
	return watched, progress{n, silence}, func() {
		silence.Stop()
		cancel(nil)
	}
}

type progress struct {
	Network
	silence *time.Timer
}

func (p progress) Write(said []byte) (int, error) {
	p.silence.Reset(p.limit())
	for _, text := range strings.FieldsFunc(string(said), func(c rune) bool { return c == '\r' || c == '\n' }) {
		if p.Progress != nil && strings.Contains(text, "% (") {
			p.Progress(strings.TrimSpace(strings.TrimPrefix(text, "remote: ")))
		}
	}
	return len(said), nil
}
