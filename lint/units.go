package lint

import (
	"iter"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/prioritylint/prioritylint/lint/internal/carrier"
	"github.com/prioritylint/prioritylint/lint/internal/locate"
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

// A worker checks some units of a file. A check and a locator remember what they
// were asked, so each worker has its own.
type worker struct {
	*check
	locator locate.Locator
}

func (w worker) do(unit carrier.Unit, inChart chartFaults) checkedUnit {
	checked := w.unit(unit, w.locator.From(unit.Start), inChart.within(unit))
	nameSource(checked.Findings, unit.Bytes())
	return checked
}

// units checks the units of a file, and yields the results in order.
func (c *check) units(file carrier.File, inChart chartFaults, another func() *check) iter.Seq[checkedUnit] {
	return func(yield func(checkedUnit) bool) {
		workers := []worker{{c, locate.New(c.path, file.Data)}}
		if len(file.Data) <= sharedFile {
			for unit := range file.Units() {
				if !yield(workers[0].do(unit, inChart)) {
					return
				}
			}
			return
		}
		for range runtime.GOMAXPROCS(0) - 1 {
			workers = append(workers, worker{another(), locate.New(c.path, file.Data)})
		}
		for batch := range slices.Chunk(slices.Collect(file.Units()), unitsAtOnce) {
			for _, checked := range share(batch, workers, inChart) {
				if !yield(checked) {
					return
				}
			}
		}
	}
}

// share checks units on all the workers, unless one is so large that it needs the
// memory to itself.
func share(units []carrier.Unit, workers []worker, inChart chartFaults) []checkedUnit {
	if slices.ContainsFunc(units, func(unit carrier.Unit) bool { return len(unit.Bytes()) > largestShared }) {
		workers = workers[:1]
	}
	results := make([]checkedUnit, len(units))
	var taken atomic.Int64
	var group sync.WaitGroup
	for _, w := range workers {
		group.Go(func() {
			for i := taken.Add(1) - 1; i < int64(len(units)); i = taken.Add(1) - 1 {
				results[i] = w.do(units[i], inChart)
			}
		})
	}
	group.Wait()
	return results
}
