package markdown

import (
	"cmp"
	"iter"
	"regexp"
	"strings"
)

var (
	addressMention = regexp.MustCompile(`^(?:https?://|www\.[\w-]+\.[A-Za-z])[^\s<>"` + "`" + `]+`)
	numberMention  = regexp.MustCompile(`^(?:[#!]|GH-|gh-)[1-9]\d{0,8}\b`)
	cveMention     = regexp.MustCompile(`^(?i)CVE-\d{4}-\d{4,9}\b`)
	versionMention = regexp.MustCompile(`^v?\d+\.\d+\.\d+(?:[-.+]?[0-9A-Za-z]+)*`)
	userMention    = regexp.MustCompile(`^@[0-9A-Za-z](?:-?[0-9A-Za-z]){0,38}`)
)

func startsMention(c byte) bool {
	switch c {
	case 'h', 'w', '#', '!', '@', 'G', 'g', 'C', 'v':
		return true
	}
	return isHex(c)
}

// maxWord bounds the search for the word before a version.
const maxWord = 40

// mentions yields the addresses, PR numbers, people, commits, CVEs and versions in plain text.
// A target is set only where it differs from the text.
func mentions(text string) iter.Seq[ref] {
	return func(yield func(ref) bool) {
		for i, done := 0, 0; i < len(text); i++ {
			if !startsMention(text[i]) {
				continue
			}
			if m, ok := mentionAt(text, i); ok && m.start >= done {
				if !yield(m) {
					return
				}
				i, done = m.end-1, m.end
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
	if start := repositoryBefore(text, i); start < i {
		found := cmp.Or(numberMention.FindString(rest), hashAfterAt(rest))
		return ref{kind: RefForge, start: start, end: i + len(found)}, found != ""
	}
	if i > 0 && continuesName(text[i-1], rest[0]) {
		return ref{}, false
	}
	if found := forgeMentionAt(text, i); found != "" {
		return ref{kind: RefForge, start: i, end: i + len(found)}, true
	}
	m := ref{start: i}
	var found string
	switch c := rest[0]; {
	case strings.HasPrefix(rest, "http"):
		m.kind, found = RefLink, trimAddress(addressMention.FindString(rest))
	case strings.HasPrefix(rest, "www."):
		found = trimAddress(addressMention.FindString(rest))
		m.kind, m.target = RefLink, "https://"+found
	case c == '#':
		found = numberMention.FindString(rest)
		m.kind, m.target = RefNumber, strings.TrimPrefix(found, "#")
	case c == 'C' || c == 'c':
		found = cveMention.FindString(rest)
		m.kind, m.target = RefCVE, strings.ToUpper(found)
	case c == 'v' || isDigit(c):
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
