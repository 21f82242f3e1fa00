package object

import (
	"slices"

	"github.com/prioritylint/prioritylint/internal/k8s"
	"github.com/prioritylint/prioritylint/internal/syntax/source"
)

// tie returns a key for which the pod needs an API server, or which shows that it
// is sent to one. It returns "" if there is none.
func (o *Object) tie() string {
	metadata := o.Metadata()
	ties := slices.Concat(
		o.APIReferences(),
		fieldsSet(o.Spec, "nodeName"),
		fieldsSet(metadata, "generateName", "ownerReferences"),
		fieldsSet(metadata.Get("annotations"), k8s.HookAnnotation),
	)
	if len(ties) == 0 {
		return ""
	}
	return ties[0].Name()
}

// APIReferences returns the fields in which a pod refers to an API object.
func (o *Object) APIReferences() []Field {
	references := fieldsSet(o.Spec, "serviceAccountName", "serviceAccount", "resourceClaims")
	lists := listReader{}
	// A kubelet passes over a secret with no name.
	secrets := o.Spec.Get("imagePullSecrets")
	hasName := func(secret Field) bool { return secret.State() == Templated || len(fieldsSet(secret, "name")) > 0 }
	if secrets.State() == Templated || slices.ContainsFunc(secrets.Items(), hasName) {
		references = append(references, secrets)
	}
	for _, volume := range lists.items(o.Spec, "volumes") {
		references = append(references, volumeReferences(volume, lists)...)
	}
	for _, key := range k8s.ContainerLists {
		for _, container := range lists.items(o.Spec, key) {
			for _, from := range lists.items(container, "envFrom") {
				references = append(references, fieldsSet(from, "configMapRef", "secretRef")...)
			}
			for _, variable := range lists.items(container, "env") {
				references = append(references, fieldsSet(variable.Get("valueFrom"), "configMapKeyRef", "secretKeyRef")...)
			}
		}
	}
	return references
}

func volumeReferences(volume Field, lists listReader) []Field {
	references := fieldsSet(volume, k8s.APIVolumes...)
	for _, driver := range fieldsSet(volume, "cephfs", "cinder", "flexVolume", "iscsi", "rbd", "scaleIO", "storageos") {
		references = append(references, fieldsSet(driver, "secretRef")...)
	}
	// Of the sources of a projected volume, a kubelet can fill in only downwardAPI by itself.
	for _, projection := range lists.items(volume, "projected", "sources") {
		references = append(references, fieldsSet(projection, "configMap", "secret", "serviceAccountToken", "clusterTrustBundle", "podCertificate")...)
	}
	return references
}

// fieldsSet returns those of a mapping's fields that have one of the keys, and a value.
func fieldsSet(mapping Field, keys ...string) []Field {
	var fields []Field
	for _, key := range keys {
		if !mapping.Node().Get(key).Empty() {
			fields = append(fields, mapping.Get(key))
		}
	}
	return fields
}

// A listReader reads each list once, however many aliases lead to it.
type listReader map[source.Node]bool

// items returns the items of the list at a path of keys.
func (seen listReader) items(mapping Field, path ...string) []Field {
	node := mapping.Node().Get(path...).Target()
	if !node.IsList() || seen[node] {
		return nil
	}
	seen[node] = true
	return mapping.Get(path...).Items()
}
