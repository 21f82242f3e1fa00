package carrier

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// clusterAPIContent is the most characters in a file's content for Cluster API's
// kubeadm provider.
const clusterAPIContent = 10_240

// within returns the surroundings inside an object.
func (s surroundings) within(apiVersion, kind string) surroundings {
	group, _, _ := strings.Cut(apiVersion, "/")
	if sentence := rollout(group, kind); sentence != "" {
		s.Rollout = sentence
	}
	// A ClusterClass or a Cluster has files only to patch them into the other kinds.
	kubeadm := strings.HasPrefix(kind, "Kubeadm") || group == clusterAPI
	if kubeadm && strings.HasSuffix(group, clusterAPI) {
		s.contentLimit = clusterAPIContent
	}
	return s
}

const clusterAPI = "cluster.x-k8s.io"

const machineConfigRollout = "Applying a changed MachineConfig drains and reboots each machine of its pools, " +
	"unless a node disruption policy says otherwise."

// rollout returns a sentence that says what a change to the files in an object
// does to machines, or "" if it describes none.
func rollout(group, kind string) string {
	isTemplate := strings.HasSuffix(kind, "Template")
	switch group {
	case "controlplane." + clusterAPI:
		if isTemplate {
			return fmt.Sprintf("Once a ClusterClass uses a changed %s, the control-plane machines of its clusters are replaced.", kind)
		}
		return fmt.Sprintf("Applying a changed %s replaces its control-plane machines.", kind)
	case "bootstrap." + clusterAPI:
		if isTemplate {
			return fmt.Sprintf("A changed %s reaches only new machines, "+
				"unless a ClusterClass uses it or it gets a new name: then its machines are replaced.", kind)
		}
		return fmt.Sprintf("A changed %s reaches only machines that have yet to boot.", kind)
	case clusterAPI:
		return fmt.Sprintf("Applying a changed %s replaces each machine whose files it changes.", kind)
	case "machineconfiguration.openshift.io":
		if kind == "MachineConfig" {
			return machineConfigRollout
		}
	case "kops.k8s.io", "kops":
		return fmt.Sprintf("After a change to a kops %s, the next rolling update replaces the machines that get the file.", kind)
	}
	return ""
}

// atMost returns a check that an edit does not take a string past a number of
// characters. The string has value, and the text that is edited has content. One
// that is too long already must be for a release that has no such limit.
func atMost(limit int, value string, content []byte) func(edited []byte) error {
	return func(edited []byte) error {
		before := utf8.RuneCountInString(value)
		after := before + utf8.RuneCount(edited) - utf8.RuneCount(content)
		if before <= limit && after > limit {
			return fmt.Errorf("the content would have %d characters, and Cluster API takes at most %d", after, limit)
		}
		return nil
	}
}
