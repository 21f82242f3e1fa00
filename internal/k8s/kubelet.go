package k8s

import (
	"cmp"
	"strconv"
	"time"
)

// KubeletConfiguration is the kind of a kubelet's settings.
const KubeletConfiguration = "KubeletConfiguration"

// The keys of a kubelet's settings that bear on static pods and on shutdown.
const (
	StaticPodPathKey  = "staticPodPath"
	TotalPeriodKey    = "shutdownGracePeriod"
	CriticalPeriodKey = "shutdownGracePeriodCriticalPods"
	ByPriorityKey     = "shutdownGracePeriodByPodPriority"
	// SecondsKey is in each entry of the list, beside [NumberKey].
	SecondsKey = "shutdownGracePeriodSeconds"
	GatesKey   = "featureGates"
)

// The feature gates of graceful node shutdown. Both are on by default.
const (
	ShutdownGate   = "GracefulNodeShutdown"
	ByPriorityGate = "GracefulNodeShutdownBasedOnPodPriority"
)

// The keys that belong in a kubelet's settings, and in an entry of their list.
var (
	ShutdownKeys = NewKeys(TotalPeriodKey, CriticalPeriodKey, ByPriorityKey)
	StageKeys    = NewKeys(NumberKey, SecondsKey)
)

// Settings are what one source says about a kubelet's shutdown. What it leaves unset is nil.
type Settings struct {
	Total, Critical *time.Duration
	ByPriority      *[]Stage // in the order of the list
	Gate            *bool
	ByPriorityGate  *bool
	// Unknown is set if a template decides one of them, or one cannot be read.
	Unknown bool
}

// A Field is a value in a document, such as a lint.Field.
type Field[F any] interface {
	Get(path ...string) F
	Items() []F
	// Text is "" for null, for a collection and for a field that is not written.
	Text() string
	Bool() (value, ok bool)
	Int() (int32, bool)
}

// ReadSettings reads the mapping that holds a kubelet's settings.
func ReadSettings[F Field[F]](mapping F) Settings {
	var s Settings
	s.Total = s.period(mapping.Get(TotalPeriodKey).Text())
	s.Critical = s.period(mapping.Get(CriticalPeriodKey).Text())
	s.Gate = s.gate(mapping.Get(GatesKey, ShutdownGate))
	s.ByPriorityGate = s.gate(mapping.Get(GatesKey, ByPriorityGate))

	list := mapping.Get(ByPriorityKey)
	if isPlaceholder := list.Text() != ""; isPlaceholder {
		s.Unknown = true
	}
	var stages []Stage
	for _, entry := range list.Items() {
		s.Unknown = s.Unknown || entry.Text() != ""
		stages = append(stages, Stage{Priority: s.number(entry.Get(NumberKey)), Seconds: s.number(entry.Get(SecondsKey))})
	}
	if len(stages) > 0 {
		s.ByPriority = &stages
	}
	return s
}

func (s *Settings) period(written string) *time.Duration {
	if written == "" {
		return nil
	}
	period, err := time.ParseDuration(written)
	if err != nil {
		s.Unknown = true
		return nil
	}
	return &period
}

// A scalar is the part of a [Field] that has a value.
type scalar interface {
	Text() string
	Bool() (value, ok bool)
	Int() (int32, bool)
}

func (s *Settings) gate(f scalar) *bool {
	if on, ok := f.Bool(); ok {
		return &on
	}
	// kops has its gates as strings.
	if on, err := strconv.ParseBool(f.Text()); err == nil {
		return &on
	}
	s.Unknown = s.Unknown || f.Text() != ""
	return nil
}

func (s *Settings) number(f scalar) int32 {
	number, ok := f.Int()
	s.Unknown = s.Unknown || (!ok && f.Text() != "")
	return number
}

// Over returns the settings that result when s is merged onto earlier ones, as a
// drop-in or a patch is.
func (s Settings) Over(earlier Settings) Settings {
	return Settings{
		Total:          cmp.Or(s.Total, earlier.Total),
		Critical:       cmp.Or(s.Critical, earlier.Critical),
		ByPriority:     cmp.Or(s.ByPriority, earlier.ByPriority),
		Gate:           cmp.Or(s.Gate, earlier.Gate),
		ByPriorityGate: cmp.Or(s.ByPriorityGate, earlier.ByPriorityGate),
		Unknown:        s.Unknown || earlier.Unknown,
	}
}

// A Refusal is a reason why a kubelet will not start.
type Refusal int

// The refusals.
const (
	TotalTooShort Refusal = iota
	CriticalTooShort
	CriticalAboveTotal
	BothModes
	PeriodWithoutGate
	ListWithoutGate
)

// Refusals returns the reasons why a kubelet would refuse these settings, if they
// were all that it had. Each period must be 0, or at least a second.
func (s Settings) Refusals() []Refusal {
	total := valueOr(s.Total, 0)
	critical := valueOr(s.Critical, 0)
	hasPeriod := total > 0 || critical > 0
	hasList := s.ByPriority != nil
	gate := valueOr(s.Gate, true)
	byPriorityGate := valueOr(s.ByPriorityGate, true)

	var refusals []Refusal
	add := func(refusal Refusal, applies bool) {
		if applies {
			refusals = append(refusals, refusal)
		}
	}
	add(TotalTooShort, gate && total != 0 && total < time.Second)
	add(CriticalTooShort, gate && critical != 0 && critical < time.Second)
	add(CriticalAboveTotal, gate && critical > total)
	add(BothModes, byPriorityGate && hasList && hasPeriod)
	add(PeriodWithoutGate, !gate && hasPeriod)
	add(ListWithoutGate, !byPriorityGate && hasList)
	return refusals
}

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
