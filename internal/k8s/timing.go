package k8s

import (
	"strconv"
	"strings"
)

// A Timing is when Helm and Argo CD create an object, by its annotations.
type Timing struct {
	// IsHelmHook is set for one that runs before an install, at its weight.
	IsHelmHook bool
	Weight     int
	// Phase is -1 for Argo CD's PreSync, 0 for the sync and 1 for what follows. Within a phase, objects go by their waves.
	Phase, Wave int
	// Unknown is set if a template decides.
	Unknown bool
	// Recreated is set if it is deleted and created anew where an update would be refused.
	Recreated bool
}

// ReadTiming reads an object's metadata.
func ReadTiming[F Field[F]](metadata F) Timing {
	annotations := metadata.Get("annotations")
	t := Timing{Unknown: textOf(annotations) != ""}
	annotation := func(key string) string {
		value := annotations.Get(key)
		_, isString := value.Str()
		_, isNumber := value.Int()
		t.Unknown = t.Unknown || (!isString && !isNumber && textOf(value) != "")
		return value.Text()
	}
	helmHook := annotation(HookAnnotation)
	argoHook := annotation("argocd.argoproj.io/hook")
	t.IsHelmHook = strings.Contains(helmHook, "pre-install")
	t.Weight, _ = strconv.Atoi(annotation("helm.sh/hook-weight")) // both tools take anything else for 0
	t.Wave, _ = strconv.Atoi(annotation("argocd.argoproj.io/sync-wave"))
	switch {
	case strings.Contains(argoHook, "PreSync"), argoHook == "" && t.IsHelmHook:
		t.Phase = -1
	case argoHook != "" && argoHook != "Sync", argoHook == "" && helmHook != "":
		t.Phase = 1
	}
	isMarked := func(marks F, key string) bool { return IsForceMark(key, marks.Get(key).Text()) }
	isForced := isMarked(annotations, fluxForce) || isMarked(metadata.Get("labels"), fluxForce) || isMarked(annotations, argoOptions)
	t.Recreated = isForced || helmHook+argoHook != ""
	return t
}

const (
	fluxForce   = "kustomize.toolkit.fluxcd.io/force"
	argoOptions = "argocd.argoproj.io/sync-options"
	// ArgoForce is the sync option by which Argo CD deletes what it cannot update.
	ArgoForce = "Force=true"
)

// IsForceMark reports whether an annotation has Flux or Argo CD delete an object that it cannot update.
func IsForceMark(key, value string) bool {
	return (key == fluxForce && strings.EqualFold(value, "enabled")) || (key == argoOptions && strings.Contains(value, ArgoForce))
}

// Precedes says why an object is created before one with another timing, as in "a pre-install hook". It
// returns "" unless that is sure.
func (t Timing) Precedes(other Timing) string {
	switch {
	case t.Unknown || other.Unknown:
		return ""
	case t.IsHelmHook && !other.IsHelmHook && other.Phase >= 0:
		return "a pre-install hook"
	case t.IsHelmHook && other.IsHelmHook && t.Weight < other.Weight:
		return "a hook of weight " + strconv.Itoa(t.Weight)
	case t.IsHelmHook || other.IsHelmHook:
		return ""
	case t.Phase < 0 && other.Phase >= 0:
		return "a PreSync hook"
	case t.Phase == other.Phase && t.Wave < other.Wave:
		return "in the sync wave " + strconv.Itoa(t.Wave)
	default:
		return ""
	}
}
