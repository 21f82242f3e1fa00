package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var seed = flag.Uint64("seed", 1, "the seed of the generated manifests")

// cases returns how many cases a test generates: all, or with -short a sample.
func cases(all, sample int) int {
	if testing.Short() {
		return sample
	}
	return all
}

// The classes that every cluster in the tests has, beside the system's own.
var (
	batchClass   = class{Name: "batch", Value: -10, Policy: never}
	knownClasses = append([]class{batchClass, {Name: "high", Value: 1_000_000, Policy: preemptLower}}, systemClasses...)
)

var namespaces = []string{"default", "kube-system"}

// A generator makes drafts with distinct names. One seed always gives the same drafts.
type generator struct {
	*rand.Rand
	count int
}

func newGenerator() *generator {
	return &generator{Rand: rand.New(rand.NewPCG(*seed, 0))}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// oneIn reports true once in so many times.
func (g *generator) oneIn(times int) bool { return g.IntN(times) == 0 }

func (g *generator) name(prefix string) string {
	g.count++
	return fmt.Sprintf("%s-%04d", prefix, g.count)
}

func (g *generator) pod(s syntax) *draft {
	return newPod(s, g.name("pod"), pick(g, namespaces...), pick(g, knownClasses...))
}

func (g *generator) class(s syntax) *draft {
	value := pick[int32](g, -1000, 1, 100, 1_000_000, 1_000_000_000)
	return newClass(s, class{Name: g.name("class"), Value: value, Policy: pick(g, preemptLower, never)})
}

// each returns a draft for every twist in every syntax that can hold it.
func each(twists []twist, start func(syntax) *draft) (drafts []*draft) {
	for _, tw := range twists {
		for _, s := range syntaxes {
			if tw.syntax&s != 0 {
				drafts = append(drafts, start(s).twist(tw))
			}
		}
	}
	return drafts
}

// mixes returns so many drafts that each have two or three twists.
func (g *generator) mixes(count int, twists []twist, start func(syntax) *draft) (drafts []*draft) {
	for range count {
		d := start(pick(g, syntaxes...))
		chosen := slices.DeleteFunc(g.Perm(len(twists)), func(i int) bool { return twists[i].syntax&d.syntax == 0 })
		for _, i := range slices.Sorted(slices.Values(chosen[:pick(g, 2, 3)])) {
			d.twist(twists[i])
		}
		drafts = append(drafts, d)
	}
	return drafts
}

func (d *draft) twist(tw twist) *draft {
	tw.apply(d)
	d.twists = append(d.twists, tw.name)
	return d
}
