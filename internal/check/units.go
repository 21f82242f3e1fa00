package check

import (
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

const (
	// sharedFile is the size above which the units of a file are checked on all cores.
	// A walk has only one such file in memory at a time.
	sharedFile = 8 << 20
	// largestShared is the size of the largest unit that is parsed beside others.
	largestShared = 256 << 10
	// unitsAtOnce bounds the results that wait for an earlier one.
	unitsAtOnce = 1024
)

// units checks the units of the file, and yields the results in order.
func (c *check) units() iter.Seq[checkedUnit] {
	if len(c.file.Data) > sharedFile {
		return c.unitsOnAllCores
	}
	return func(yield func(checkedUnit) bool) {
		for unit := range c.file.Units() {
			if !yield(c.unit(unit)) {
				return
			}
		}
	}
}

func (c *check) unitsOnAllCores(yield func(checkedUnit) bool) {
	checks := make([]*check, runtime.GOMAXPROCS(0))
	for i := range checks {
		checks[i] = c.fork()
	}
	for batch := range slices.Chunk(slices.Collect(c.file.Units()), unitsAtOnce) {
		for _, checked := range share(batch, checks) {
			if !yield(checked) {
				return
			}
		}
	}
}

// fork returns a check of the same file for another goroutine.
func (c *check) fork() *check {
	forked := *c
	forked.cluster = c.cluster.in(c.cluster.view.Fork())
	forked.locator = locate.New(c.path, c.file.Data)
	return &forked
}

// share gives each check a goroutine and shares the units out among them, unless one is
// so large that it needs the memory to itself.
func share(units []carrier.Unit, checks []*check) []checkedUnit {
	if slices.ContainsFunc(units, func(unit carrier.Unit) bool { return len(unit.Bytes()) > largestShared }) {
		checks = checks[:1]
	}
	results := make([]checkedUnit, len(units))
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, c := range checks {
		group.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(units)); i = taken.Add(1) - 1 {
				results[i] = c.unit(units[i])
			}
		})
	}
	group.Wait()
	return results
}
