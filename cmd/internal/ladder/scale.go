package ladder

import "fmt"

// A scale shares the cells of a track among the stages.
type scale struct {
	seconds int64
	spans   []span
}

// A span is the cells of one stage, and the seconds that they stand for.
type span struct {
	start, cells  int
	from, seconds int64
}

// scaleOf gives each stage cells in proportion to its seconds. While there are
// cells enough, a stage that has any time gets at least one.
func scaleOf(stages []Stage) scale {
	var s scale
	timed := 0
	for _, stage := range stages {
		s.spans = append(s.spans, span{from: s.seconds, seconds: int64(max(0, stage.Seconds))})
		if stage.Seconds > 0 {
			s.seconds += int64(stage.Seconds)
			timed++
		}
	}
	start := 0
	for i := range s.spans {
		span := &s.spans[i]
		span.start = start
		if span.seconds > 0 {
			timed--
			end := int((span.from + span.seconds) * trackWidth / s.seconds)
			end = max(min(end, trackWidth-timed), start+1)
			span.cells = min(end, trackWidth) - start
		}
		start += span.cells
	}
	return s
}

// cellsFor returns the cells that some of the stage's seconds fill, rounded up.
func (s span) cellsFor(seconds int64) int {
	if seconds <= 0 {
		return 0
	}
	return int((seconds*int64(s.cells) + s.seconds - 1) / s.seconds)
}

// axis labels the end of the track, and the start of each stage for which there is room.
func (s scale) axis() string {
	end := duration(&s.seconds)
	axis := ""
	for _, span := range s.spans {
		label := duration(&span.from)
		follows := axis == "" || span.start > len(axis)
		fits := span.start+len(label) < trackWidth-len(end)
		if follows && fits {
			axis = fmt.Sprintf("%-*s%s", span.start, axis, label)
		}
	}
	return fmt.Sprintf("%-*s%s", trackWidth-len(end), axis, end)
}
