// Package parallel shares a loop out among the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Cores is the number of workers that keeps the machine busy.
func Cores() int { return runtime.GOMAXPROCS(0) }

// For calls do for each index below n, on some goroutines, and waits for them. It tells
// do which of those workers it runs on.
func For(n, workers int, do func(worker, i int)) {
	var taken atomic.Int64
	work := func(worker int) {
		for i := int(taken.Add(1)) - 1; i < n; i = int(taken.Add(1)) - 1 {
			do(worker, i)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(workers, n); worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}
