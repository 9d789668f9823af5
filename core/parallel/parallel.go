// Package parallel spreads independent jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// maxWorkers is where file systems stop gaining.
const maxWorkers = 8

var processors = runtime.GOMAXPROCS(0)

// Workers is the most jobs that run at once.
func Workers() int { return min(processors, maxWorkers) }

// Writers is Workers for jobs that create files, and so now and then wait for the disk.
func Writers() int { return min(2*processors, maxWorkers) }

// spareProcessor leaves the scheduler an idle processor while every worker is in a system call.
// Without one, it wakes thousands of times a second to take the workers' processors from them.
var spareProcessor = sync.OnceFunc(func() { runtime.GOMAXPROCS(max(processors, Writers()+1)) })

// Each calls job for every index below n and waits for all of them.
func Each(n int, job func(i int)) {
	EachAmong(Workers(), n, func(_, i int) { job(i) })
}

// EachAmong is Each with a chosen number of workers, which tells a job its worker.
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
