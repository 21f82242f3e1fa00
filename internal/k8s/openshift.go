package k8s

import (
	"slices"
	"strings"
)

// These exemptions are those of OpenShift's own suite: see
// test/extended/pods/priorityclasses.go in openshift/origin.
var (
	// exemptNamespaces follow "openshift-". They are the marketplace's, and those of
	// managed services such as ROSA and ARO.
	exemptNamespaces = strings.Fields(`
		marketplace
		addon-operator aqua aws-vpce-operator
		backplane backplane-cee backplane-csa backplane-cse backplane-csm backplane-managed-scripts
		backplane-mcs-tier-two backplane-mobb backplane-sdcicd backplane-srep backplane-tam
		cloud-ingress-operator codeready-workspaces compliance compliance-monkey container-security
		custom-domains-operator customer-monitoring deployment-validation-operator file-integrity logging
		managed-node-metadata-operator managed-upgrade-operator must-gather-operator nmstate
		observability-operator ocm-agent-operator operators-redhat osd-metrics package-operator
		rbac-permissions route-monitor-operator scanning security splunk-forwarder-operator sre-pruning
		suricata validation-webhook velero`)

	// exemptPods are the starts of pods' names, by namespace.
	exemptPods = map[string][]string{
		"openshift-ingress":    {"gateway-"},
		"openshift-monitoring": {"configure-alertmanager-operator", "osd-cluster-ready", "osd-rebalance-infra-nodes"},
		"openshift-operators":  {"servicemesh-operator3-"},
	}
)

// OpenShiftWantsClass reports whether OpenShift requires a critical class of the
// pods in a namespace whose names start with podName.
func OpenShiftWantsClass(namespace, podName string) bool {
	rest, isOpenShifts := strings.CutPrefix(namespace, "openshift-")
	if !isOpenShifts {
		return strings.HasPrefix(namespace, "kube-")
	}
	isExemptPod := slices.ContainsFunc(exemptPods[namespace], func(start string) bool { return strings.HasPrefix(podName, start) })
	return !isExemptPod && !slices.Contains(exemptNamespaces, rest)
}
