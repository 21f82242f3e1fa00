package k8s

import "testing"

func TestOnlyWaits(t *testing.T) {
	for command, want := range map[string]bool{
		"sleep 14d":                                      true,
		"/bin/sh -c sleep infinity":                      true,
		"tail -f /dev/null":                              true,
		"bash -c -- while true; do sleep 30; done;":      true,
		"sh -c trap : TERM INT; sleep infinity & wait":   true,
		"nsenter --target 1 --mount --net -- sleep 9000": true,
		"chroot /host sleep 1h":                          true,
		"":                                               false,
		"sh":                                             false,
		"etcd --sleep":                                   false,
		"sh -c tail -f /var/log/a 2 /dev/null b":         false,
		"sh -c until ready; do sleep 1; done; exec lb": false,
		"sh -c echo 1 > /proc/sys/a; sleep infinity":   false,
	} {
		if got := OnlyWaits(command); got != want {
			t.Errorf("OnlyWaits(%q) = %v", command, got)
		}
	}
}

func TestRouteOf(t *testing.T) {
	for file, want := range map[string]Route{
		"/etc/kubernetes/manifests/etcd.yaml":         KubeletDirectory,
		"/etc/kubernetes/manifests/.etcd.yaml":        UnknownRoute,
		"/etc/kubernetes/manifests/old/etcd.yaml":     UnknownRoute,
		"/var/lib/rancher/rke2/agent/pod-manifests/a": KubeletDirectory,
		"/var/lib/rancher/k3s/server/manifests/net/a": ThroughAPI,
		"/data/rke2/server/manifests/a":               ThroughAPI,
		"\uE000/server/manifests/a":                   ThroughAPI,
		"/src/roles/api/server/manifests/a":           UnknownRoute,
		"/var/lib/k0s/manifests/net/a":                ThroughAPI,
		"/etc/kubernetes/addons/dns/a":                ThroughAPI,
		"/etc/kubernetes//addons/a":                   ThroughAPI,
		"/srv/kubernetes/manifests/a":                 ThroughAPI,
		"/src/kubernetes/addons/a":                    UnknownRoute,
	} {
		if got := RouteOf(file); got != want {
			t.Errorf("RouteOf(%q) = %d, want %d", file, got, want)
		}
	}
}

func TestAdmit(t *testing.T) {
	batch := Class{Value: 5, Policy: PreemptNever}
	for name, test := range map[string]struct {
		pod  Request
		want Verdict
	}{
		"says nothing":      {Request{}, Verdict{}},
		"repeats its class": {Request{new(int32(5)), PreemptNever}, Verdict{}},
		"has the number 0":  {Request{Number: new(int32)}, Verdict{WrongNumber: true}},
		"wants to preempt":  {Request{Policy: PreemptLower}, Verdict{WrongPolicy: true}},
	} {
		if got := Admit(test.pod, batch); got != test.want {
			t.Errorf("a pod that %s: got %+v, want %+v", name, got, test.want)
		}
	}
}
