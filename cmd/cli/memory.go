package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(max(minPercent, int(100*headroom/max(live[0].Value.Uint64(), 4<<20))))
		afterNextCollection()
	}, struct{}{})
}
