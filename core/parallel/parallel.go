// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// File systems gain little from more than eight.
var workers = min(runtime.GOMAXPROCS(0), 8)

// Workers is the most jobs that run at once.
func Workers() int { return workers }

// spareProcessor leaves the scheduler an idle processor while every worker is in a system call.
// Without one, it wakes thousands of times a second to take the workers' processors from them.
var spareProcessor = sync.OnceFunc(func() { runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), workers+1)) })

// Each calls job for every index below n and waits for all of them.
func Each(n int, job func(i int)) {
	EachOn(n, func(_, i int) { job(i) })
}

// EachOn is Each for jobs that keep something per worker.
func EachOn(n int, job func(worker, i int)) { EachAmong(Workers(), n, job) }

// EachAmong is EachOn with a chosen number of workers, for jobs that mostly wait.
func EachAmong(workers, n int, job func(worker, i int)) {
	spareProcessor()
	var next atomic.Int64
	work := func(worker int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(worker, i)
		}
	}
	var wg sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		wg.Go(func() { work(worker) })
	}
	work(0)
	wg.Wait()
}
