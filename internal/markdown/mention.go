package markdown

import (
	"iter"
	"regexp"
	"slices"
	"strings"
)

// mentionRules lists what running text can mention. Each pattern is tried only
// at the start of a word that has one of its prefixes.
var mentionRules = []struct {
	kind     RefKind
	prefixes []string
	pattern  *regexp.Regexp
}{
	{RefLink, []string{"http"}, regexp.MustCompile(`^https?://[^\s<>"` + "`" + `]+`)},
	{RefNumber, []string{"#"}, regexp.MustCompile(`^#[1-9]\d{0,8}\b`)},
	{RefCVE, []string{"CVE-", "cve-"}, regexp.MustCompile(`^(?i)CVE-\d{4}-\d{4,9}\b`)},
	{RefVersion, strings.Fields("v0 v1 v2 v3 v4 v5 v6 v7 v8 v9 0 1 2 3 4 5 6 7 8 9"), regexp.MustCompile(`^v?\d+\.\d+\.\d+([-.+]?[0-9A-Za-z]+)*`)},
}

const maxWord = 40

// mentions yields the addresses, PR numbers, CVEs and versions in plain text.
// A target is set only where it differs from the text.
func mentions(text string) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for i := 0; i < len(text); i++ {
			if c := text[i]; c != 'h' && c != '#' && c != 'C' && c != 'c' && c != 'v' && (c < '0' || c > '9') {
				continue
			}
			if m, ok := mentionAt(text, i); ok {
				if !yield(m) {
					return
				}
				i = m.end - 1
			}
		}
	}
}

func mentionAt(text string, i int) (ref, bool) {
	if i > 0 && (isAlphanumeric(text[i-1]) || strings.IndexByte("/@_&", text[i-1]) >= 0 || text[i-1] == '.' && text[i] <= '9' && text[i] != '#') {
		return ref{}, false
	}
	rest := text[i:]
	for _, rule := range mentionRules {
		if !slices.ContainsFunc(rule.prefixes, func(p string) bool { return strings.HasPrefix(rest, p) }) {
			continue
		}
		found := rule.pattern.FindString(rest)
		m := ref{kind: rule.kind, start: i}
		switch rule.kind {
		case RefLink:
			found = trimAddress(found)
		case RefNumber:
			m.target = strings.TrimPrefix(found, "#")
		case RefCVE:
			m.target = strings.ToUpper(found)
		case RefVersion:
			start := strings.LastIndexByte(strings.TrimRight(text[max(0, i-maxWord):i], " "), ' ') + 1
			m.target = strings.TrimSpace(text[max(0, i-maxWord)+start:i]) + " " + found
		}
		m.end = i + len(found)
		return m, found != ""
	}
	return ref{}, false
}

// trimAddress drops the sentence's punctuation from the end of a bare address.
func trimAddress(address string) string {
	open := strings.Count(address, "(") - strings.Count(address, ")")
	for {
		address = strings.TrimRight(address, ".,;:!?'*]")
		if open >= 0 || !strings.HasSuffix(address, ")") {
			return address
		}
		address, open = address[:len(address)-1], open+1
	}
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
