package markdown

import (
	"iter"
	"regexp"
	"strings"
)

var (
	addressMention = regexp.MustCompile(`^https?://[^\s<>"` + "`" + `]+`)
	numberMention  = regexp.MustCompile(`^#[1-9]\d{0,8}\b`)
	cveMention     = regexp.MustCompile(`^(?i)CVE-\d{4}-\d{4,9}\b`)
	versionMention = regexp.MustCompile(`^v?\d+\.\d+\.\d+(?:[-.+]?[0-9A-Za-z]+)*`)
)

func startsMention(c byte) bool {
	return c == 'h' || c == '#' || c == 'C' || c == 'c' || c == 'v' || isDigit(c)
}

// maxWord bounds the search for the word before a version.
const maxWord = 40

// mentions yields the addresses, PR numbers, CVEs and versions in plain text.
// A target is set only where it differs from the text.
func mentions(text string) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for i := 0; i < len(text); i++ {
			if !startsMention(text[i]) {
				continue
			}
			if m, ok := mentionAt(text, i); ok {
				if !yield(m) {
					return
				}
				i = m.end - 1
			}
			for i+1 < len(text) && isAlphanumeric(text[i]) && isAlphanumeric(text[i+1]) {
				i++ // none starts inside a word
			}
		}
	}
}

// mentionAt tries the pattern that the character at i can start. One pattern
// for all would take 440 ms on the Kubernetes changelogs, where this takes 30.
func mentionAt(text string, i int) (ref, bool) {
	rest := text[i:]
	if i > 0 && continuesName(text[i-1], rest[0]) {
		return ref{}, false
	}
	m := ref{start: i}
	var found string
	switch rest[0] {
	case 'h':
		m.kind, found = RefLink, trimAddress(addressMention.FindString(rest))
	case '#':
		found = numberMention.FindString(rest)
		m.kind, m.target = RefNumber, strings.TrimPrefix(found, "#")
	case 'C', 'c':
		found = cveMention.FindString(rest)
		m.kind, m.target = RefCVE, strings.ToUpper(found)
	default:
		if found = versionMention.FindString(rest); found == "" {
			break
		}
		before := strings.TrimRight(text[max(0, i-maxWord):i], " ")
		m.kind, m.target = RefVersion, strings.TrimSpace(before[strings.LastIndexByte(before, ' ')+1:])+" "+found
	}
	m.end = i + len(found)
	return m, found != ""
}

// continuesName reports whether c goes on a word, a path or a dotted number.
func continuesName(previous, c byte) bool {
	switch previous {
	case '/', '@', '_', '&':
		return true
	case '.':
		return isDigit(c)
	}
	return isAlphanumeric(previous)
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
