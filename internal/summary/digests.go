package summary

import (
	"bytes"
	"crypto"
	_ "crypto/md5"  //nolint:gosec // Others pin files by it.
	_ "crypto/sha1" //nolint:gosec // Likewise.
	_ "crypto/sha256"
	_ "crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"iter"
	"slices"
)

var hashes = []crypto.Hash{crypto.MD5, crypto.SHA1, crypto.SHA224, crypto.SHA256, crypto.SHA384, crypto.SHA512}

// DigestsOf returns those of the digests of some content whose sizes are wanted.
func DigestsOf(data []byte, isWanted func(size int) bool) (digests []string) {
	for _, hash := range hashes {
		if isWanted(hash.Size()) {
			h := hash.New()
			_, _ = h.Write(data) // it never fails
			digests = append(digests, string(h.Sum(nil)))
		}
	}
	return digests
}

// inDigest holds the bytes of hexadecimal and of base64.
var inDigest = func() (table [256]bool) {
	for _, c := range "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/" {
		table[c] = true
	}
	return table
}()

// Digests yields the offset and the bytes of each word that is as long as a digest, in hexadecimal or in base64.
func Digests(data []byte) iter.Seq2[int, string] {
	const (
		shortest = 22  // MD5 in base64, less its padding
		longest  = 512 // with the path that it may be a part of
	)
	return func(yield func(int, string) bool) {
		// Each word is tried from where it would have to reach, so most bytes are never looked at.
		for start := 0; start+shortest <= len(data); {
			last := start + shortest - 1
			for last >= start && inDigest[data[last]] {
				last--
			}
			if last >= start {
				start = last + 1
				continue
			}
			end := start + shortest
			for end < len(data) && inDigest[data[end]] {
				end++
			}
			if end-start <= longest && !digestsIn(data[start:end], func(offset int, digest string) bool { return yield(start+offset, digest) }) {
				return
			}
			start = end
		}
	}
}

// digestsIn yields the digests in a word: the parts of a path in hexadecimal, or else all of it in base64. It reports whether to go on.
func digestsIn(word []byte, yield func(int, string) bool) bool {
	isDigest := func(size int) bool {
		return slices.ContainsFunc(hashes, func(h crypto.Hash) bool { return h.Size() == size })
	}
	offset := 0
	isHex := false
	for part := range bytes.SplitSeq(word, []byte("/")) {
		if isDigest(hex.DecodedLen(len(part))) {
			digest, err := hex.AppendDecode(nil, part)
			if isHex = isHex || err == nil; err == nil && !yield(offset, string(digest)) {
				return false
			}
		}
		offset += len(part) + 1
	}
	if isHex || !isDigest(base64.RawStdEncoding.DecodedLen(len(word))) {
		return true
	}
	digest, err := base64.RawStdEncoding.Strict().AppendDecode(nil, word)
	return err != nil || yield(0, string(digest))
}
