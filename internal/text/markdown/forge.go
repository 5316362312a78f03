package markdown

import (
	"slices"
	"strings"
)

// This file finds what a forge would link in running text. A forge first looks whether
// the thing exists, and a build cannot, so what is more likely code is left alone.

// forgeMentionAt returns the "@ann", "GH-7", "!7" or whole hash of a commit at i, or "".
func forgeMentionAt(text string, i int) (found string) {
	switch rest := text[i:]; {
	case rest[0] == '@':
		if found = userMention.FindString(rest); isCodeWord(found) || strings.HasPrefix(rest[len(found):], "(") {
			return ""
		}
	case rest[0] == '!', strings.HasPrefix(rest, "GH-"), strings.HasPrefix(rest, "gh-"):
		found = numberMention.FindString(rest)
	default:
		found = leadingHash(rest)
	}
	if found == "" || i > 0 && strings.IndexByte("-.:=$!", text[i-1]) >= 0 || goesOn(text[i+len(found):]) {
		return ""
	}
	return found
}

// goesOn reports whether rest continues a name, as in "@types/node", "@click.command" and "@retry_on".
func goesOn(rest string) bool {
	if strings.HasPrefix(rest, ".") || strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, "@") {
		rest = rest[1:]
	}
	return rest != "" && (isAlphanumeric(rest[0]) || rest[0] == '_' || rest[0] == '=' || rest[0] == '*')
}

// codeWords are the rules of CSS, tags of documentation, annotations and npm tags that notes often leave without backticks.
var codeWords = strings.Fields(`apply charset container font-face import keyframes layer media namespace page supports tailwind use
	api author callback default deprecated example export extends inheritdoc internal link module param private public readonly
	return returns see since template throws todo type typedef var ts-ignore ts-check ts-expect-error ts-nocheck
	autowired bean classmethod component dataclass inject input nonnull notnull nullable output overload override property
	staticmethod test value if else for each include mixin latest next beta all everyone here mention mentions`)

func isCodeWord(handle string) bool {
	return slices.Contains(codeWords, strings.ToLower(strings.TrimPrefix(handle, "@")))
}

const hashLength = 40

func isHex(c byte) bool { return isDigit(c) || 'a' <= c && c <= 'f' }

// leadingHash returns the whole hash that text starts with, or "".
func leadingHash(text string) string {
	n := 0
	for n < len(text) && isHex(text[n]) {
		n++
	}
	if n != hashLength || countDigits(text) == n {
		return ""
	}
	return text[:n]
}

// hashAfterAt returns the "@" and the whole hash that text starts with, or "".
func hashAfterAt(text string) string {
	if rest, ok := strings.CutPrefix(text, "@"); ok && leadingHash(rest) != "" {
		return text[:len("@")+hashLength]
	}
	return ""
}

// repositoryBefore returns where the "owner/name" starts that a "#", "!" or "@" at i follows, or else i.
func repositoryBefore(text string, i int) int {
	if text[i] != '#' && text[i] != '!' && text[i] != '@' {
		return i
	}
	start := i
	for start > 0 && (isAlphanumeric(text[start-1]) || strings.IndexByte("-_./@", text[start-1]) >= 0) && i-start < 4*maxWord {
		start--
	}
	owner, name, _ := strings.Cut(text[start:i], "/")
	if owner == "" || name == "" || !isAlphanumeric(owner[0]) || strings.ContainsAny(owner, ".@") || strings.ContainsAny(name, "/@") {
		return i
	}
	return start
}
