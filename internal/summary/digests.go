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

// DigestsOf returns the digests by which another file may pin one with some content.
func DigestsOf(data []byte) []string {
	digests := make([]string, len(hashes))
	for i, hash := range hashes {
		h := hash.New()
		_, _ = h.Write(data) // it never fails
		digests[i] = string(h.Sum(nil))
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
	const shortest = 22 // MD5 in base64, less its padding
	return func(yield func(int, string) bool) {
		// Every word that long has one of these offsets in it.
		for at := 0; at < len(data); at += shortest {
			start, end := at, at
			for start > 0 && inDigest[data[at]] && inDigest[data[start-1]] {
				start--
			}
			for end < len(data) && inDigest[data[end]] {
				end++
			}
			if end-start < shortest {
				continue
			}
			at = end
			for offset, digest := range digestsIn(data[start:end]) {
				if !yield(start+offset, digest) {
					return
				}
			}
		}
	}
}

// digestsIn yields the digests in a run of the bytes of base64: all of it, or the parts of a path.
func digestsIn(run []byte) iter.Seq2[int, string] {
	isDigest := func(size int) bool {
		return slices.ContainsFunc(hashes, func(h crypto.Hash) bool { return h.Size() == size })
	}
	return func(yield func(int, string) bool) {
		if isDigest(base64.RawStdEncoding.DecodedLen(len(run))) {
			if digest, err := base64.RawStdEncoding.AppendDecode(nil, run); err == nil && !yield(0, string(digest)) {
				return
			}
		}
		offset := 0
		for part := range bytes.SplitSeq(run, []byte("/")) {
			if isDigest(hex.DecodedLen(len(part))) {
				if digest, err := hex.AppendDecode(nil, part); err == nil && !yield(offset, string(digest)) {
					return
				}
			}
			offset += len(part) + 1
		}
	}
}
