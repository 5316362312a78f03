package changelog

import (
	"strings"

	"changesite/internal/text/english"
)

const maxSlug = 80

// Slug returns a name in lower case with hyphens for all but letters and
// digits: "api-machinery" for "API Machinery". It is safe as a folder's name.
func Slug(name string) string {
	slug := strings.Join(english.Words(name), "-")
	if len(slug) > maxSlug {
		slug = strings.TrimRight(strings.ToValidUTF8(slug[:maxSlug], ""), "-")
	}
	return slug
}

// SIGSlug returns the slug of a SIG's name, with or without "SIG" before it.
func SIGSlug(name string) string {
	name, _ = CutSIGPrefix(name)
	return Slug(name)
}

// Words returns a text's words in lower case, so that it stays the same when
// only markup or punctuation changes.
func Words(text string) string { return strings.Join(english.Words(text), " ") }

// CutSIGPrefix returns "Node" for "SIG Node", "SIG-Node" and "sig/Node".
func CutSIGPrefix(text string) (string, bool) {
	if len(text) > 4 && strings.EqualFold(text[:3], "sig") && strings.ContainsAny(text[3:4], " -/") {
		return strings.TrimSpace(text[4:]), true
	}
	return text, false
}
