package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"github.com/prioritylint/prioritylint/lint"
)

// fingerprints counts the findings so far of each rule, file and object.
type fingerprints map[string]int

// next returns a name for a finding that no other has. It leaves out lines and
// wording, so that it outlasts changes to either.
func (seen fingerprints) next(f lint.Finding) string {
	const hashBytes = 16
	identity := []string{f.Rule, f.Path, f.Object.Kind, f.Object.Namespace, f.Object.Name}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", identity))
	hash := hex.EncodeToString(sum[:hashBytes])
	seen[hash]++
	return fmt.Sprintf("%s:%d", hash, seen[hash])
}
