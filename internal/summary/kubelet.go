package summary

import (
	"cmp"
	"errors"
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A Kubelet is what a file says about a kubelet.
type Kubelet struct {
	// Shutdown is empty if graceful node shutdown is off, or if the settings are not
	// known to be sound.
	Shutdown      k8s.Shutdown
	StaticPodPath string
}

var errNoKubelet = errors.New("it holds no KubeletConfiguration")

// ReadKubelet returns the kubelet's settings in a file, merged in their order.
func ReadKubelet(file carrier.File) (Kubelet, error) {
	var kubelet Kubelet
	var settings k8s.Settings
	found := false
	err := eachObject(file, skim.Having(skim.Kubelet), func(renderings []*object.Object) {
		if renderings[0].Shape != object.Kubelet {
			return
		}
		found = true
		for _, o := range renderings {
			settings = k8s.ReadSettings(o.Spec).Over(settings)
			settings.Unknown = settings.Unknown || hasConditionalSetting(o)
			staticPodPath, _ := o.Spec.Get(k8s.StaticPodPathKey).Str()
			kubelet.StaticPodPath = cmp.Or(staticPodPath, kubelet.StaticPodPath)
		}
	})
	if !found {
		return Kubelet{}, cmp.Or(err, errNoKubelet)
	}
	if !settings.Unknown && len(settings.Refusals()) == 0 {
		kubelet.Shutdown = settings.Shutdown()
	}
	return kubelet, nil
}

func hasConditionalSetting(o *object.Object) bool {
	return slices.ContainsFunc(k8s.ShutdownKeys.Names, func(key string) bool {
		setting := o.Spec.Get(key)
		return setting.Node().Exists() && o.Conditional(setting) && !o.Conditional(o.Spec)
	})
}
