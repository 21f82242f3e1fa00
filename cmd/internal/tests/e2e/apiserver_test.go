package e2e

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	etcdURL     = "http://127.0.0.1:2379"
	etcdPeerURL = "http://127.0.0.1:2380"
	apiURL      = "https://127.0.0.1:6443"
	classesPath = "/apis/scheduling.k8s.io/v1/priorityclasses"
	dryRun      = "?dryRun=All"
)

// An apiServer is a kube-apiserver with an etcd of its own.
type apiServer struct {
	*server
	client *http.Client
	token  string
	// classesFile holds the cluster's own list of its classes, for --classes.
	classesFile string
}

// startAPIServer returns once admission knows the system's classes and the given ones.
func startAPIServer(t *testing.T, classes ...class) *apiServer {
	t.Helper()
	state := t.TempDir()
	startServer(t, "etcd", "--data-dir="+filepath.Join(state, "etcd"),
		"--listen-client-urls="+etcdURL, "--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+etcdPeerURL, "--initial-advertise-peer-urls="+etcdPeerURL, "--initial-cluster=default="+etcdPeerURL)

	a := &apiServer{token: rand.Text()}
	key := writeFile(t, state, "accounts.key", newKey(t))
	a.server = startServer(t, "kube-apiserver", "--etcd-servers="+etcdURL,
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--external-hostname=127.0.0.1",
		"--endpoint-reconciler-type=none", "--service-cluster-ip-range=10.0.0.0/24", "--cert-dir="+state,
		"--token-auth-file="+writeFile(t, state, "tokens.csv", a.token+",e2e,e2e,system:masters\n"),
		"--service-account-issuer="+apiURL, "--service-account-key-file="+key, "--service-account-signing-key-file="+key,
		// No controller runs, so no namespace has a service account.
		"--disable-admission-plugins=ServiceAccount")
	a.waitFor(t, func() (err error) {
		if a.client, err = clientFor(filepath.Join(state, "apiserver.crt")); err != nil {
			return err
		}
		return a.expectSuccess(http.MethodGet, "/readyz", body{})
	})

	for _, c := range classes {
		if !strings.HasPrefix(c.Name, "system-") {
			must(t, a.expectSuccess(http.MethodPost, classesPath, asJSON(newClass(plainJSON, c).text())))
		}
	}
	// Admission reads classes and namespaces from a cache that lags behind.
	for _, c := range classes {
		for _, namespace := range namespaces {
			a.waitFor(t, func() error {
				return a.expectSuccess(http.MethodPost, podsPath(namespace)+dryRun, asJSON(newPod(plainJSON, "probe", namespace, c).text()))
			})
		}
	}
	list, err := a.send(http.MethodGet, classesPath, body{})
	must(t, err)
	a.classesFile = writeFile(t, t.TempDir(), "classes.json", string(list.body))
	return a
}

func newKey(t *testing.T) string {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	der, err := x509.MarshalECPrivateKey(key)
	must(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}))
}

// clientFor returns a client that trusts the certificate that the server made for itself.
func clientFor(certificate string) (*http.Client, error) {
	data, err := os.ReadFile(certificate)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(data) {
		return nil, errors.New("its certificate is not written yet")
	}
	return &http.Client{Timeout: patience, Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}}, nil
}

func podsPath(namespace string) string { return "/api/v1/namespaces/" + namespace + "/pods" }

// A response is the API server's answer to a request.
type response struct {
	code     int
	body     []byte
	warnings []string
}

func (r response) ok() bool { return r.code == http.StatusOK || r.code == http.StatusCreated }

type body struct{ mediaType, text string }

func asJSON(text string) body { return body{"application/json", text} }

func (a *apiServer) send(method, path string, b body) (response, error) {
	request, err := http.NewRequest(method, apiURL+path, strings.NewReader(b.text))
	if err != nil {
		return response{}, err
	}
	request.Header.Set("Authorization", "Bearer "+a.token)
	request.Header.Set("Content-Type", b.mediaType)
	r, err := a.client.Do(request)
	if err != nil {
		return response{}, err
	}
	defer r.Body.Close()
	data, err := io.ReadAll(r.Body)
	return response{r.StatusCode, data, r.Header.Values("Warning")}, err
}

func (a *apiServer) expectSuccess(method, path string, b body) error {
	r, err := a.send(method, path, b)
	if err == nil && !r.ok() {
		return fmt.Errorf("%s %s: %d %s", method, path, r.code, r.body)
	}
	return err
}

// ask makes a request that changes nothing, and decodes an accepted object into result.
func ask[T pod | class](t *testing.T, a *apiServer, method, path string, b body, result *T) answer {
	t.Helper()
	r, err := a.send(method, path+dryRun, b)
	must(t, err)
	if r.ok() {
		must(t, json.Unmarshal(r.body, result))
		return answer{warnings: r.warnings}
	}
	var status struct{ Message string }
	must(t, json.Unmarshal(r.body, &status))
	return answer{refusal: fmt.Sprintf("%d %s", r.code, status.Message), warnings: r.warnings}
}

// admitPod asks what the API server makes of a pod's manifest.
func (a *apiServer) admitPod(t *testing.T, namespace string, manifest body) answer {
	t.Helper()
	var admitted pod
	answer := ask(t, a, http.MethodPost, podsPath(namespace), manifest, &admitted)
	answer.number = admitted.Spec.Priority
	return answer
}

// admitMirror asks what the API server makes of the mirror of a kubelet's pod.
func (a *apiServer) admitMirror(t *testing.T, static pod) answer {
	t.Helper()
	static.Metadata.Annotations = map[string]string{"kubernetes.io/config.mirror": static.Metadata.UID}
	manifest, err := json.Marshal(static)
	must(t, err)
	return a.admitPod(t, static.Metadata.Namespace, asJSON(string(manifest)))
}

var classVersion = regexp.MustCompile(`scheduling\.k8s\.io/\w+`)

// admitClass asks what the API server makes of a class as a new one. If nothing
// but its name's being taken is wrong with that, it asks about an update.
func (a *apiServer) admitClass(t *testing.T, name string, manifest body) answer {
	t.Helper()
	var admitted class
	// A client posts to the version that the manifest names. Without its zero
	// bytes, the UTF-16 of these manifests is ASCII.
	version := classVersion.FindString(strings.ReplaceAll(manifest.text, "\x00", ""))
	path := classVersion.ReplaceAllString(classesPath, version)
	answer := ask(t, a, http.MethodPost, path, manifest, &admitted)
	if strings.HasPrefix(answer.refusal, "409") {
		answer = ask(t, a, http.MethodPut, path+"/"+name, manifest, &admitted)
	}
	if answer.accepted() {
		answer.number = &admitted.Value
	}
	return answer
}
