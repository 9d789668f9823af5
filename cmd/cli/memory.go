package cli

import (
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is a heap of 128 MiB: Go starts at 4 MiB times the percentage.
	firstCollection = 3200
	// headroom is the garbage allowed beside a small heap; a large one gets minPercent.
	headroom   = 48 << 20
	minPercent = 25
)

// paceCollection spares most runs, which last milliseconds, any garbage collection,
// and keeps a large job or a server close to the memory that it uses.
func paceCollection() {
	debug.SetGCPercent(firstCollection)
	afterNextCollection()
}

func afterNextCollection() {
	runtime.AddCleanup(new([64]byte), func(struct{}) {
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		debug.SetGCPercent(max(minPercent, int(100*headroom/max(memory.HeapAlloc, 4<<20))))
		afterNextCollection()
	}, struct{}{})
}
