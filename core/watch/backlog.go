package watch

import (
	"errors"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// maxBacklog is how many events wait to be handled. Past it, everything is watched afresh.
const maxBacklog = 16384

// backlog takes what fsnotify sends as soon as it is sent. While fsnotify waits for a receiver, adding or
// removing a watch blocks, so whoever does that cannot be the receiver too.
type backlog struct {
	// events is closed with the watcher.
	events chan fsnotify.Event
	// lost says that events were dropped, and failed holds an error that ends the watching.
	lost   chan struct{}
	failed chan error
}

func newBacklog(from *fsnotify.Watcher) *backlog {
	b := &backlog{events: make(chan fsnotify.Event, maxBacklog), lost: make(chan struct{}, 1), failed: make(chan error, 1)}
	go func() {
		defer close(b.events)
		for event := range from.Events {
			if !offer(b.events, event) {
				offer(b.lost, struct{}{})
			}
		}
	}()
	go func() {
		for err := range from.Errors {
			switch {
			case errors.Is(err, fsnotify.ErrEventOverflow):
				offer(b.lost, struct{}{})
			case errors.Is(err, syscall.EINVAL):
				// A folder was moved and then deleted, before fsnotify could drop its watch.
			case !harmless(err):
				offer(b.failed, err)
			}
		}
	}()
	return b
}

// offer sends a value if there is room for it.
func offer[T any](to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	default:
		return false
	}
}
