package summary

import (
	"github.com/prioritylint/prioritylint/internal/syntax/locate"
)

// A StaticPod is the pod that a kubelet reads from a file of its directory.
type StaticPod struct {
	Name string          // with its namespace
	At   locate.Location // of its name
	// Rejected is set if the kubelet takes no pod from the file as it is.
	Rejected bool
}

func (StaticPod) topic() Topic { return Pods }

func readStaticPod(u *unit) []Fact {
	for renderings := range u.objects {
		for _, o := range renderings {
			if name, ok := o.KubeletName(); ok {
				return []Fact{StaticPod{Name: name, At: o.NameField().Location(), Rejected: o.Rejected()}}
			}
		}
	}
	return nil
}
