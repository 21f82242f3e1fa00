package summary

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A Kubelet is one rendering of a kubelet's settings.
type Kubelet struct {
	Settings      k8s.Settings
	StaticPodPath string
	// Err says why a document that seems to have settings could not be read.
	Err error
}

func (Kubelet) topic() Topic { return Kubelets }

func readKubelets(u *unit) []Fact {
	if err := u.failure(skim.Kubelet); err != nil {
		return []Fact{Kubelet{Err: err}}
	}
	var all []Fact
	for renderings := range u.objects {
		for _, o := range renderings {
			if o.Shape != object.Kubelet {
				break
			}
			k := Kubelet{Settings: k8s.ReadSettings(o.Spec)}
			k.Settings.Unknown = k.Settings.Unknown || hasConditionalSetting(o)
			k.StaticPodPath, _ = o.Spec.Get(k8s.StaticPodPathKey).Str()
			all = append(all, k)
		}
	}
	return all
}

func hasConditionalSetting(o *object.Object) bool {
	return slices.ContainsFunc(k8s.ShutdownKeys.Names, func(key string) bool {
		setting := o.Spec.Get(key)
		return setting.Node().Exists() && o.Conditional(setting) && !o.Conditional(o.Spec)
	})
}
