package scan

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

const (
	gatePrefix   = "gate:"
	markedPrefix = "key:"
	codePrefix   = "code:"
)

// minOwnWords is how many words make a name so particular that it means the
// same wherever it stands: before_first_request, --pod-eviction-timeout.
const minOwnWords = 3

var asDots = strings.NewReplacer("::", ".", "#", ".", `\`, ".")

// Keys returns the keys under which a term is found in files.
func Keys(term changelog.Term) []string {
	name := term.Name
	switch term.Type {
	case changelog.Flag:
		return []string{"--" + strings.TrimLeft(name, "-")}
	case changelog.Gate:
		return []string{gatePrefix + strings.ToLower(name)}
	case changelog.Metric:
		return []string{name, name + "_bucket", name + "_count", name + "_sum"}
	case changelog.API:
		return []string{name}
	}
	name = asDots.Replace(name)
	if len(name) < 3 || !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLower(r) }) {
		return []string{markedPrefix + name}
	}
	keys := []string{name}
	// Code leaves out a type's package, and calls a method on a variable of its own.
	if parts := Parts(name); len(parts) > 1 {
		owner, last := parts[len(parts)-2], parts[len(parts)-1]
		if isCapital(owner[0]) || strings.Contains(name, "/") {
			keys = append(keys, owner+"."+last)
		}
		if IsParticular(last) {
			keys = append(keys, last)
		}
	}
	return slices.Compact(keys)
}

// Parts splits a name as code would have it: "example.org/tide/chart.New" into chart and New.
// It returns nil for what is no name in code, such as a label, a domain or a file.
func Parts(name string) []string {
	name = asDots.Replace(name)
	parts := strings.Split(name[strings.LastIndexByte(name, '/')+1:], ".")
	isNoIdentifier := func(part string) bool { return part == "" || strings.ContainsAny(part, "-:") }
	switch {
	case slices.ContainsFunc(parts, isNoIdentifier), len(parts) == 1 && parts[0] != name:
		return nil
	case len(parts) > 1 && slices.Contains(endings, parts[len(parts)-1]):
		return nil
	}
	return parts
}

// endings are those of domains and files that are seldom the name of a member.
var endings = strings.Fields("io com org dev sh yml yaml toml ini cfg conf md txt js ts mjs py rs go h hpp")

// CodeKey returns the key under which the last of a name's [Parts] is found in source code.
func CodeKey(part string) string { return codePrefix + part }

// Value returns what follows the key of a flag, setting or argument, to find it only with one value.
func Value(text string) string { return "=" + text }

// FirstArgument returns what follows a [CodeKey], to find only calls that start with a string.
func FirstArgument(text string) string { return "(" + text }

// Arity returns what follows a [CodeKey], to find only calls with n arguments, where n is at least 2.
func Arity(n int) string { return "/" + strconv.Itoa(n) }

// IsEveryday reports whether a name is one plain word, which any program may have.
func IsEveryday(name string) bool {
	rest := name[min(1, len(name)):]
	onlyLetters := !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return onlyLetters && (rest == strings.ToLower(rest) || name == strings.ToUpper(name))
}

// IsParticular reports whether a name has so many words that no other program is likely to have it.
func IsParticular(name string) bool { return CountWords(name) >= minOwnWords }

// CountWords returns how many words a name has, in any style: 2 for max_age and for maxAge.
func CountWords(name string) int {
	n, last := 0, '-'
	for _, r := range name {
		if unicode.IsLetter(r) && (!unicode.IsLetter(last) && !unicode.IsDigit(last) || unicode.IsUpper(r) && unicode.IsLower(last)) {
			n++
		}
		last = r
	}
	return n
}

// words is the stems of some texts, which are worked out only if they are asked for.
type words struct {
	texts []string
	stems map[string]bool
}

func endsStem(r rune) bool { return r > unicode.MaxASCII || !inWord(byte(r)) || r == '.' || r == '/' }

func (w *words) has(stem string) bool {
	if w.stems == nil {
		w.stems = map[string]bool{}
		for _, text := range w.texts {
			for word := range strings.FieldsFuncSeq(text, endsStem) {
				w.stems[english.NameStem(word)] = true
			}
		}
	}
	return w.stems[stem]
}
