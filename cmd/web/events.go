package web

import (
	"io"
	"net/http"
	"sync"
)

// broadcast wakes everybody who waits for the next change.
type broadcast struct {
	lock sync.Mutex
	next chan struct{}
}

func (b *broadcast) wait() <-chan struct{} {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.next == nil {
		b.next = make(chan struct{})
	}
	return b.next
}

func (b *broadcast) signal() {
	b.lock.Lock()
	defer b.lock.Unlock()
	if b.next != nil {
		close(b.next)
		b.next = nil
	}
}

// events tells a page when to ask for itself again.
func (p *Panel) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for message := "retry: 2000\n\n"; ; message = "data: changed\n\n" {
		changed := p.changes.wait()
		if _, err := io.WriteString(w, message); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-r.Context().Done():
			return
		case <-changed:
		}
	}
}
