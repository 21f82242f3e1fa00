package k8s

// A Request is what a pod says of its priority, beside naming a class.
type Request struct {
	Number *int32 // nil if the pod sets none
	Policy string // "" if the pod sets none
}

// A Verdict is admission's decision on a pod, a mirror pod included.
type Verdict struct {
	WrongNumber bool
	WrongPolicy bool
}

// Refused reports whether the API server refuses the pod.
func (v Verdict) Refused() bool { return v.WrongNumber || v.WrongPolicy }

// Admit decides on a pod, given the class that it names, else the default class,
// else [NoClass]. A pod may repeat what its class says, and may not differ from it.
func Admit(pod Request, class Class) Verdict {
	return Verdict{
		WrongNumber: pod.Number != nil && *pod.Number != class.Value,
		WrongPolicy: pod.Policy != "" && pod.Policy != class.Policy,
	}
}
