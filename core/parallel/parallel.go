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
// A process that is held to one processor does everything in one order, which the fault tests rely on.
func Writers() int {
	if processors == 1 {
		return 1
	}
	return min(2*processors, maxWorkers)
}

// Group runs jobs beside its caller or, with one processor, at once.
type Group struct{ running sync.WaitGroup }

// Go starts a job.
func (g *Group) Go(job func()) {
	if processors == 1 {
		job()
	} else {
		g.running.Go(job)
	}
}

// Wait returns when every job has ended.
func (g *Group) Wait() { g.running.Wait() }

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
