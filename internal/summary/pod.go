package summary

import (
	"github.com/prioritylint/prioritylint/internal/syntax/carrier"
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
	"github.com/prioritylint/prioritylint/internal/syntax/object"
	"github.com/prioritylint/prioritylint/internal/syntax/skim"
)

// A StaticPod is the pod that a kubelet reads from a file of its directory.
type StaticPod struct {
	Name string          // with its namespace; "" if the file has no such pod
	At   locate.Location // of its name
	// Rejected is set if the kubelet takes no pod from the file as it is.
	Rejected bool
}

// ReadStaticPod returns the pod that a kubelet reads from a file.
func ReadStaticPod(file carrier.File) StaticPod {
	var pod StaticPod
	// A kubelet takes no pod from text that cannot be read.
	_ = eachObject(file, skim.Having(skim.Pod), func(renderings []*object.Object) {
		for _, o := range renderings {
			if name, ok := o.KubeletName(); ok && pod.Name == "" {
				pod = StaticPod{Name: name, At: o.NameField().Location(), Rejected: o.Rejected()}
			}
		}
	})
	return pod
}
