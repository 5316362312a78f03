package scan

import (
	"slices"
	"strings"
	"unicode"

	"changesite/internal/changelog"
	"changesite/internal/text/english"
)

const (
	gatePrefix   = "gate:"
	markedPrefix = "key:"
)

// minOwnWords is how many words make a name so particular that it means the
// same wherever it stands: before_first_request, --pod-eviction-timeout.
const minOwnWords = 3

var asDots = strings.NewReplacer("::", ".", "#", ".")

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
	// Code leaves out a package's path, and calls a method on a variable of its own.
	folder := name[strings.LastIndexByte(name, '/')+1:]
	if parts := strings.Split(folder, "."); len(parts) > 1 {
		keys = append(keys, strings.Join(parts[len(parts)-2:], "."))
		if last := parts[len(parts)-1]; IsParticular(last) {
			keys = append(keys, last)
		}
	}
	return slices.Compact(keys)
}

// IsEveryday reports whether a name is one plain word, which any program may have.
func IsEveryday(name string) bool {
	rest := name[min(1, len(name)):]
	onlyLetters := !strings.ContainsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return onlyLetters && (rest == strings.ToLower(rest) || name == strings.ToUpper(name))
}

// IsParticular reports whether a name has so many words that no other program is likely to have it.
func IsParticular(name string) bool {
	n, last := 0, '-'
	for _, r := range name {
		if unicode.IsLetter(r) && (!unicode.IsLetter(last) && !unicode.IsDigit(last) || unicode.IsUpper(r) && unicode.IsLower(last)) {
			n++
		}
		last = r
	}
	return n >= minOwnWords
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
