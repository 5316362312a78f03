package version

import (
	"cmp"
	"slices"
	"strings"
)

// Compare orders versions from oldest to newest. It returns 0 only for
// versions with the same Key.
func Compare(a, b Version) int {
	switch {
	case a.IsUnreleased() && b.IsUnreleased():
		return 0
	case a.IsUnreleased():
		return 1
	case b.IsUnreleased():
		return -1
	}
	order := cmp.Or(cmp.Compare(a.epoch, b.epoch), slices.Compare(a.significant(), b.significant()))
	if order != 0 || a.tailKey == b.tailKey {
		return order
	}
	return cmp.Or(cmp.Compare(a.phase, b.phase), a.compareSuffix(b),
		compareNatural(a.build, b.build), compareNatural(a.revision, b.revision), cmp.Compare(a.tailKey, b.tailKey))
}

func (v Version) compareSuffix(other Version) int {
	if v.phase > 0 && other.phase > 0 && v.suffix[0] != other.suffix[0] {
		return cmp.Compare(v.suffix[0], other.suffix[0]) // here "b" is no beta
	}
	for i := range max(len(v.suffix), len(other.suffix)) {
		a, b := v.part(i), other.part(i)
		if order := cmp.Or(cmp.Compare(classOf(a, i), classOf(b, i)), comparePart(a, b)); order != 0 {
			return order
		}
	}
	return 0
}

func (v Version) part(i int) string {
	if i < len(v.suffix) {
		return v.suffix[i]
	}
	return ""
}

// classOf orders what may stand at index i of a suffix. Some parts come even
// before its end: rc1.dev4 leads up to rc1.
func classOf(part string, i int) int {
	switch {
	case part == "~":
		return -2
	case i > 0 && isUnfinished(part):
		return -1
	case part == "":
		return 0
	case isWord(part):
		return 2
	}
	return 1
}

// stages orders the words of a pre-release. [rankOf] places the others.
var stages = map[string]int{
	"snapshot": -2, "dev": -1, "a": 1, "alpha": 1, "b": 2, "beta": 2,
	"m": 3, "pre": 4, "preview": 4, "c": 5, "cr": 5, "rc": 5,
}

func isUnfinished(part string) bool { return stages[part] < 0 }

// comparePart orders words by stage, and numbers by value.
func comparePart(a, b string) int {
	if isWord(a) {
		return cmp.Or(cmp.Compare(rankOf(a), rankOf(b)), cmp.Compare(a, b))
	}
	return compareDigits(a, b)
}

// rankOf returns a word's stage. Any other word goes by the alphabet, as in SemVer: canary follows beta, and x follows rc.
func rankOf(word string) int {
	if rank, known := stages[word]; known {
		return rank
	}
	for _, stage := range [...]string{"rc", "pre", "m", "beta", "alpha"} {
		if word > stage {
			return stages[stage]
		}
	}
	return 0
}

func compareDigits(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// compareNatural orders as dpkg does: digits by their value, so k3s10 is after
// k3s2, and the characters between them by [weight].
func compareNatural(a, b string) int {
	for a != "" || b != "" {
		x, y := weight(a), weight(b)
		if x != y {
			return cmp.Compare(x, y)
		}
		if x != 0 {
			a, b = a[1:], b[1:]
			continue
		}
		restA, restB := strings.TrimLeft(a, digits), strings.TrimLeft(b, digits)
		if order := compareDigits(a[:len(a)-len(restA)], b[:len(b)-len(restB)]); order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return 0
}

// weight orders the first character of text: a tilde, then a digit or none,
// then letters, then other marks.
func weight(text string) int {
	switch {
	case text == "" || isDigit(text[0]):
		return 0
	case text[0] == '~':
		return -1
	case isWord(text):
		return int(text[0])
	}
	return int(text[0]) + 'z'
}

const digits = "0123456789"

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(part string) bool { return part != "" && 'a' <= part[0] && part[0] <= 'z' }
