package k8s

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestShutdown(t *testing.T) {
	list := []Stage{{100, 7}, {-5, 3}}
	for name, test := range map[string]struct {
		settings Settings
		stages   Shutdown
		refusals []Refusal
	}{
		"nothing set":     {Settings{}, nil, nil},
		"the total alone": {Settings{Total: new(30 * time.Second)}, Shutdown{{0, 30}, {ClusterCriticalValue, 0}}, nil},
		"parts of seconds": {
			Settings{Total: new(3 * time.Second), Critical: new(1500 * time.Millisecond)},
			Shutdown{{0, 1}, {ClusterCriticalValue, 1}},
			nil,
		},
		"a list":                    {Settings{ByPriority: &list}, Shutdown{{-5, 3}, {100, 7}}, nil},
		"an empty list over a list": {Settings{ByPriority: new([]Stage)}.Over(Settings{ByPriority: &list}), nil, nil},
		"the critical alone":        {Settings{Critical: new(time.Second)}, nil, []Refusal{CriticalAboveTotal}},
		"the gate is off":           {Settings{Total: new(time.Second), Gate: new(false)}, nil, []Refusal{PeriodWithoutGate}},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(test.stages, test.settings.Shutdown()); diff != "" {
				t.Errorf("the stages (-want +got):\n%s", diff)
			}
			if diff := cmp.Diff(test.refusals, test.settings.Refusals()); diff != "" {
				t.Errorf("the refusals (-want +got):\n%s", diff)
			}
		})
	}
}

func TestStageOf(t *testing.T) {
	shutdown := Shutdown{{10, 1}, {100, 1}, {1000, 1}}
	for number, want := range map[int32]int{-1: 0, 10: 0, 99: 0, 100: 1, 999: 1, 1000: 2, NodeCriticalValue: 2} {
		if got := shutdown.StageOf(number); got != want {
			t.Errorf("a pod with %d is in stage %d, want %d", number, got, want)
		}
	}
}
