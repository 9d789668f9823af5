package disk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/skills-manager/skills-manager/core/fault"
	"github.com/skills-manager/skills-manager/core/tree"
)

// lockWait is how long a second writer waits.
const lockWait = 10 * time.Second

// lock admits one writer. The system releases it when the process dies.
type lock struct {
	file       *flock.Flock
	holderPath string
	command    string
	timer      *time.Timer
	once       sync.Once
	announced  bool
}

func acquire(stateDir, command string) (*lock, error) {
	if !tree.Exists(stateDir) {
		if err := mkdirAll(stateDir, 0o700); err != nil {
			return nil, fault.From(err)
		}
	}
	l := &lock{file: flock.New(filepath.Join(stateDir, "lock")), holderPath: filepath.Join(stateDir, "lock-holder"), command: command}
	ctx, cancel := context.WithTimeout(context.Background(), lockWait)
	defer cancel()
	if _, err := l.file.TryLockContext(ctx, 10*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		holder, _ := os.ReadFile(l.holderPath)
		return nil, fault.At(l.file.Path(), 0, "the lock is held by %s", cmp.Or(strings.TrimSpace(string(holder)), "another skills-manager")).
			Next("wait for it to finish, then try again")
	} else if err != nil {
		return nil, fault.In(l.file.Path(), err)
	}
	// A quick run that changes nothing writes nothing, not even its name.
	l.timer = time.AfterFunc(lockWait/4, l.announce)
	return l, nil
}

func (l *lock) announce() {
	l.once.Do(func() {
		l.announced = os.WriteFile(l.holderPath, fmt.Appendf(nil, "`skills-manager %s` (process %d)\n", l.command, os.Getpid()), 0o600) == nil
	})
}

func (l *lock) release() {
	l.timer.Stop()
	l.once.Do(func() {})
	if l.announced {
		_ = os.Remove(l.holderPath)
	}
	_ = l.file.Unlock()
}
