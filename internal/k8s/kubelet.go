package k8s

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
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
	ByPriority      *[]Stage // in the order of the list; an empty one takes an earlier list away
	Gate            *bool
	ByPriorityGate  *bool
	// Unknown is set if a template decides one of them, or one cannot be read.
	Unknown bool
}

// A Field is a value in a document, such as a lint.Field.
type Field[F any] interface {
	Get(path ...string) F
	Items() []F
	Fields() []F
	Written() bool
	scalar
}

// ReadSettings reads the mapping that holds a kubelet's settings. A period or a list
// that is null reads as zero, which is what it means in a drop-in or a patch.
func ReadSettings[F Field[F]](mapping F) Settings {
	var s Settings
	s.Total = readPeriod(&s, mapping.Get(TotalPeriodKey))
	s.Critical = readPeriod(&s, mapping.Get(CriticalPeriodKey))
	s.ByPriority = readStages(&s, mapping.Get(ByPriorityKey))
	s.Gate = s.gate(mapping.Get(GatesKey, ShutdownGate))
	s.ByPriorityGate = s.gate(mapping.Get(GatesKey, ByPriorityGate))
	return s
}

func readPeriod[F Field[F]](s *Settings, f F) *time.Duration {
	if !f.Written() {
		return nil
	}
	isCollection := len(f.Items()) > 0 || len(f.Fields()) > 0
	period, err := time.ParseDuration(cmp.Or(textOf(f), "0s"))
	if isCollection || err != nil {
		s.Unknown = true
		return nil
	}
	return &period
}

func readStages[F Field[F]](s *Settings, list F) *[]Stage {
	if !list.Written() {
		return nil
	}
	if isNoList := textOf(list) != "" || len(list.Fields()) > 0; isNoList {
		s.Unknown = true
		return nil
	}
	var stages []Stage
	for _, entry := range list.Items() {
		s.Unknown = s.Unknown || textOf(entry) != ""
		stages = append(stages, Stage{Priority: s.number(entry.Get(NumberKey)), Seconds: s.number(entry.Get(SecondsKey))})
	}
	return &stages
}

// A scalar is the part of a [Field] that has a value.
type scalar interface {
	// Text is "" for a collection and for a field that is not written.
	Text() string
	Str() (string, bool)
	Bool() (value, ok bool)
	Int() (int32, bool)
}

// textOf returns a field's text, or "" if it is null.
func textOf(f scalar) string {
	_, isString := f.Str()
	if !isString && (f.Text() == "~" || strings.EqualFold(f.Text(), "null")) {
		return ""
	}
	return f.Text()
}

func (s *Settings) gate(f scalar) *bool {
	if on, ok := f.Bool(); ok {
		return &on
	}
	// kops has its gates as strings.
	if on, err := strconv.ParseBool(f.Text()); err == nil {
		return &on
	}
	s.Unknown = s.Unknown || textOf(f) != ""
	return nil
}

func (s *Settings) number(f scalar) int32 {
	number, ok := f.Int()
	s.Unknown = s.Unknown || (!ok && textOf(f) != "")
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

// DefaultSettings returns what a kubelet takes for the settings that nothing gives it.
func DefaultSettings() Settings {
	return Settings{
		Total:          new(time.Duration),
		Critical:       new(time.Duration),
		ByPriority:     new([]Stage),
		Gate:           new(true),
		ByPriorityGate: new(true),
	}
}

// The platforms that turn graceful node shutdown on by themselves, and the periods of both.
const (
	Talos = "Talos"
	Kops  = "kops"

	platformTotal    = 30 * time.Second
	platformCritical = 10 * time.Second
)

// OnPlatform returns the settings that a platform makes of its snippet. Talos fills in
// each period that is unset. kops sets both, unless the snippet has the total.
func (s Settings) OnPlatform(platform string) Settings {
	defaults := Settings{Total: new(platformTotal), Critical: new(platformCritical)}
	switch {
	case platform == Talos:
		return s.Over(defaults)
	case platform == Kops && s.Total == nil:
		return defaults.Over(s)
	default:
		return s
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

// String says what is wrong, as a clause.
func (r Refusal) String() string {
	return [...]string{
		TotalTooShort:      fmt.Sprintf("%q is neither 0s nor at least 1s", TotalPeriodKey),
		CriticalTooShort:   fmt.Sprintf("%q is neither 0s nor at least 1s", CriticalPeriodKey),
		CriticalAboveTotal: fmt.Sprintf("%q is longer than %q", CriticalPeriodKey, TotalPeriodKey),
		BothModes:          fmt.Sprintf("a period is set beside %q", ByPriorityKey),
		PeriodWithoutGate:  fmt.Sprintf("a period is set and the gate %s is off", ShutdownGate),
		ListWithoutGate:    fmt.Sprintf("%q is set and the gate %s is off", ByPriorityKey, ByPriorityGate),
	}[r]
}

// Refusals returns the reasons why a kubelet would refuse these settings, if they
// were all that it had. Each period must be 0, or at least a second.
func (s Settings) Refusals() []Refusal {
	total := valueOr(s.Total, 0)
	critical := valueOr(s.Critical, 0)
	hasPeriod := total > 0 || critical > 0
	hasList := s.hasList()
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

func (s Settings) hasList() bool { return len(valueOr(s.ByPriority, nil)) > 0 }

func valueOr[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
