package e2e

import (
	"fmt"
	"strings"
	"testing"
)

// firstToRejectReferences is the first minor version whose kubelet rejects a static
// pod that refers to an API object.
const firstToRejectReferences = 34

// references are fields of a pod spec that refer to an API object, or look as if they might.
func references() []*node {
	fields := []*node{
		scalar("serviceAccountName", "robot"),
		scalar("serviceAccountName", "default"),
		scalar("serviceAccountName", `""`),
		scalar("serviceAccount", "robot"),
		scalar("automountServiceAccountToken", "true"),
		scalar("runtimeClassName", "sandboxed"),
		scalar("imagePullSecrets", "[{name: registry}]"),
		scalar("imagePullSecrets", "[]"),
		scalar("imagePullSecrets", `[{name: ""}]`),
		scalar("resourceClaims", "[{name: gpu, resourceClaimName: gpu}]"),
		scalar("resourceClaims", "[{name: gpu, resourceClaimTemplateName: gpu}]"),
		scalar("resourceClaims", "[]"),
	}
	for _, list := range []string{"containers", "initContainers"} {
		for _, field := range containerReferences {
			fields = append(fields, scalar(list, "[{name: other, image: example.invalid/other:1, "+field+"}]"))
		}
	}
	for _, source := range volumeSources {
		fields = append(fields, scalar("volumes", "[{name: data, "+source+"}]"))
	}
	for _, source := range projectedSources {
		fields = append(fields, scalar("volumes", "[{name: data, projected: {sources: ["+source+"]}}]"))
	}
	return fields
}

var containerReferences = []string{
	"env: [{name: A, value: a}]",
	"env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: a}}}]",
	"env: [{name: A, valueFrom: {secretKeyRef: {name: a, key: a, optional: true}}}]",
	"env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: a}}}]",
	"env: [{name: A, valueFrom: {fieldRef: {fieldPath: spec.serviceAccountName}}}]",
	"env: [{name: A, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}]",
	"envFrom: [{secretRef: {name: a}}]",
	"envFrom: [{configMapRef: {name: a}}]",
	"envFrom: [{configMapRef: {name: a, optional: true}}]",
}

var volumeSources = []string{
	"hostPath: {path: /srv}",
	"emptyDir: {}",
	"emptyDir: {}, secret: null",
	"nfs: {server: example.invalid, path: /srv}",
	"downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}",
	"secret: {secretName: a}",
	"secret: {secretName: a, optional: true}",
	"configMap: {name: a}",
	"persistentVolumeClaim: {claimName: a}",
	"ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}",
	"csi: {driver: example.invalid}",
	"csi: {driver: example.invalid, nodePublishSecretRef: {name: a}}",
	"glusterfs: {endpoints: a, path: a}",
	"azureFile: {secretName: a, shareName: a}",
	"cephfs: {monitors: [example.invalid]}",
	"cephfs: {monitors: [example.invalid], secretRef: {name: a}}",
	"cinder: {volumeID: a}",
	"cinder: {volumeID: a, secretRef: {name: a}}",
	"flexVolume: {driver: example/a}",
	"flexVolume: {driver: example/a, secretRef: {name: a}}",
	"iscsi: {targetPortal: example.invalid, iqn: 'iqn.2001-01.invalid.example:a', lun: 0}",
	"iscsi: {targetPortal: example.invalid, iqn: 'iqn.2001-01.invalid.example:a', lun: 0, secretRef: {name: a}}",
	"rbd: {monitors: [example.invalid], image: a}",
	"rbd: {monitors: [example.invalid], image: a, secretRef: {name: a}}",
	"scaleIO: {gateway: example.invalid, system: a, volumeName: a, secretRef: {name: a}}",
	"storageos: {volumeName: a}",
	"storageos: {volumeName: a, secretRef: {name: a}}",
}

var projectedSources = []string{
	"",
	"{downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}}",
	"{downwardAPI: {}}, {secret: {name: a}}",
	"{configMap: {name: a}}",
	"{serviceAccountToken: {path: token}}",
	"{clusterTrustBundle: {name: a, path: bundle}}",
	"{podCertificate: {signerName: example.invalid/a, keyType: ED25519, credentialBundlePath: bundle}}",
}

// TestReferenceAgreement gives a kubelet a pod for each kind of reference. An older
// kubelet must reject none for its reference, which is why the rule names a version.
func TestReferenceAgreement(t *testing.T) {
	var drafts []*draft
	for i, field := range references() {
		d := newPod(blockYAML, fmt.Sprintf("pod-%02d", i), "kube-system", systemClasses[0])
		drafts = append(drafts, d.twist(twist{field.key + ": " + field.text, blockYAML, func(d *draft) {
			d.take(field.key)
			d.spec.append(field)
		}}))
	}
	root := staticPods.write(t, drafts)
	_, rejected := readByKubelet(t, root, drafts)
	findings := lint(t, root, "--only=static-pod-api-reference")
	rejectsReferences := kubeletMinor(t) >= firstToRejectReferences

	for _, d := range drafts {
		reason, isRejected := rejected[d.name]
		fired := len(findings[staticPath(d)]) > 0
		switch {
		case isRejected && !fired:
			t.Errorf("%v: lint reports nothing, but the kubelet rejects it: %s", d, reason)
		case rejectsReferences && fired && !isRejected:
			t.Errorf("%v: the kubelet holds it, but lint reports %v", d, findings[staticPath(d)])
		case !rejectsReferences && strings.Contains(reason, "may not reference"):
			t.Errorf("%v: a kubelet before 1.%d rejects it: %s", d, firstToRejectReferences, reason)
		case !rejectsReferences && isRejected:
			t.Logf("%v: rejected for another reason: %s", d, reason)
		}
	}
	t.Logf("%d pods, of which %d rejected", len(drafts), len(rejected))
}
