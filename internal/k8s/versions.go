package k8s

// ClassAPI is the API version that serves PriorityClass.
const ClassAPI = "scheduling.k8s.io/v1"

var removedClassAPIs = map[string]string{ClassAPI + "beta1": "1.22", ClassAPI + "alpha1": "1.23"}

// ClassAPIRemovedIn returns the Kubernetes release that dropped an old API version of
// PriorityClass. It reports false for any other version.
func ClassAPIRemovedIn(apiVersion string) (release string, removed bool) {
	release, removed = removedClassAPIs[apiVersion]
	return release, removed
}
