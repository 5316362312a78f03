package site

import (
	"cmp"
	"regexp"
	"strings"
)

var namesChecksum = regexp.MustCompile(`(?i)\b(sha-?1|sha1sum|checksum|fingerprint|digest)`)

// mention links what a forge would. A PR that the site has a page for leads there.
func (l linker) mention(word string) string {
	// A forge links a hash only if it has that commit, which it has not if the hash is a file's or a dependency's.
	if isHash := !strings.ContainsAny(word, "#!@-"); isHash && (l.isAboutDependencies() || namesChecksum.MatchString(l.text.Plain)) {
		return ""
	}
	address := l.Repository.Mention(word)
	return cmp.Or(l.prHref(l.Repository.Number(address)), address)
}
