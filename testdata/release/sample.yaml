# These objects draw out every field of the JSON reports, the optional ones too.
# A field that is added to a report needs its object here before the next release.

# A finding with a fix.
apiVersion: v1
kind: Pod
metadata:
  name: etcd
  namespace: kube-system
  labels: {tier: control-plane}
spec:
  priorityClassName: system-node-critical
  containers: [{name: main, image: main}]
---
# A fix that is declined, since an alias shares the value. The pod has a fate.
apiVersion: v1
kind: Pod
metadata: {name: shared}
spec:
  priorityClassName: usual
  priority: &seconds 30
  terminationGracePeriodSeconds: *seconds
  containers: [{name: main, image: main}]
---
# A pod that gets the default class.
apiVersion: v1
kind: Pod
metadata: {name: plain}
spec:
  containers: [{name: main, image: main}]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: usual}
value: 10
globalDefault: true
---
# A second default, whose finding has a related location.
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 20
globalDefault: true
---
# A policy with a priority, and one with a fate.
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: accepted}
spec:
  schedulePriority: {priorityClassSource: KubePriorityClass, priorityClassName: high}
---
apiVersion: policy.karmada.io/v1alpha1
kind: PropagationPolicy
metadata: {name: refused}
spec:
  schedulePriority: {priorityClassName: high}
