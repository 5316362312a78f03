package upgrade

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/catalog"
)

// assets/js/compare/pasted.js has the same rules, and the tests compare the two.
var (
	bareVersion   = regexp.MustCompile(`(?i)^\s*v?\d\S*( \w+)?\s*$`)
	dottedNumber  = regexp.MustCompile(`(?:\bv)?\d+\.\d(?:[\w.+-]*\w)?`)
	labelWord     = regexp.MustCompile(`[a-z][a-z0-9-]*`)
	hostOrSeconds = regexp.MustCompile(`(//|\d\d:\d\d:)$`)
	port          = regexp.MustCompile(`^:\d`)
	likeAnAddress = regexp.MustCompile(`^\d+(\.\d+){3}$`)
	serverLabel   = regexp.MustCompile(`server(:|[ _]?version)`)
)

// How likely a number in a tool's output is to be the version that the user runs.
const (
	otherPackage = iota
	maybeAddress
	unlabelled
	ofProduct
	ofServer
)

// VersionIn returns the version that a tool's output tells of, or else the text itself. Of several, it takes
// the server's, then the one that follows the product's name, and then the first. The name may be "".
func VersionIn(text, product string) string {
	if bareVersion.MatchString(text) {
		return text
	}
	own := labelWord.FindAllString(strings.ToLower(product), -1)
	best, bestRank, start := text, otherPackage, 0
	for _, span := range dottedNumber.FindAllStringIndex(text, -1) {
		label, version := strings.ToLower(text[start:span[0]]), text[span[0]:span[1]]
		if hostOrSeconds.MatchString(label) || port.MatchString(text[span[1]:]) {
			continue
		}
		start = span[1]
		if rank := rankOf(version, label, own); rank > bestRank {
			best, bestRank = version, rank
		}
	}
	return best
}

// ProductName returns the name that tools may print before a product's version, or "".
func ProductName(c *catalog.Catalog) string {
	if c.Name == "changelog" { // it has no name of its own
		return c.Title
	}
	return cmp.Or(c.Title, c.Name)
}

// rankOf judges a number by its label, which is the text since the last one. own has the words of the product's name.
func rankOf(version, label string, own []string) int {
	word := ""
	if words := slices.DeleteFunc(labelWord.FindAllString(label, -1), func(w string) bool { return w == "version" }); len(words) > 0 {
		word = strings.TrimRight(words[len(words)-1], "-")
	}
	switch {
	case serverLabel.MatchString(label):
		return ofServer
	case own != nil && (word == own[0] || word == strings.Join(own, "-")):
		return ofProduct
	case own != nil && strings.HasSuffix(label, "@"):
		return otherPackage
	case likeAnAddress.MatchString(version):
		return maybeAddress
	}
	return unlabelled
}
