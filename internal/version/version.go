// Package version parses and orders versions as real changelogs spell them:
// v1.28.0-rc.1, 1.98.0rc1, 8.0.0.beta1, 8.0.5.1, 0.3 and 2024.10.1.
package version

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Version is a parsed version. The zero Version is older than every other.
type Version struct {
	text    string
	numbers []int
	suffix  []string // "rc10" is {"rc", "10"}
	build   string
	phase   int // see phaseOf
}

// Unreleased stands for changes that have no version yet. It is newer than
// every other version.
var Unreleased = Version{text: "Unreleased"}

const maxLength = 80 // a version names a folder

var (
	syntax = regexp.MustCompile(`^[vV]?(\d{4}-\d\d-\d\d|\d{1,12}(?:\.\d{1,12})*)` +
		`((?:[-._~]?[A-Za-z]|-\d)[0-9A-Za-z]*(?:[-._][0-9A-Za-z]+)*)?` +
		`(?:\+([0-9A-Za-z]+(?:[-.][0-9A-Za-z]+)*))?$`)
	wordOrNumber = regexp.MustCompile(`[a-z]+|\d+`)
)

// Parse reads a whole string as a version. A date such as 2024-10-01 is one
// too, for projects that number nothing. A wildcard such as 2.9.x is not.
func Parse(text string) (Version, bool) {
	if strings.EqualFold(text, Unreleased.text) {
		return Unreleased, true
	}
	if len(text) > maxLength {
		return Version{}, false
	}
	parts := syntax.FindStringSubmatch(text)
	if parts == nil {
		return Version{}, false
	}
	v := Version{text: text, build: strings.ToLower(parts[3])}
	for digits := range strings.FieldsFuncSeq(parts[1], func(r rune) bool { return r == '.' || r == '-' }) {
		n, _ := strconv.Atoi(digits) // the syntax bounds its length
		v.numbers = append(v.numbers, n)
	}
	v.suffix = wordOrNumber.FindAllString(strings.ToLower(parts[2]), -1)
	if len(v.suffix) > 0 && v.suffix[0] == "x" {
		return Version{}, false
	}
	if len(v.suffix) == 1 && slices.Contains(finalWords, v.suffix[0]) {
		v.suffix = nil
	}
	v.phase = phaseOf(v.suffix)
	return v, true
}

var (
	finalWords = []string{"stable", "final", "ga", "release"}
	afterWords = []string{"post", "p", "pl", "patch", "hotfix", "sp", "security"}
	// stages orders the words of a pre-release. Others sort between dev and alpha.
	stages = map[string]int{
		"snapshot": -2, "dev": -1, "a": 1, "alpha": 1, "b": 2, "beta": 2,
		"m": 3, "pre": 4, "preview": 4, "c": 5, "cr": 5, "rc": 5,
	}
)

// String returns the version as it was spelled.
func (v Version) String() string { return v.text }

// IsZero reports whether v is the zero Version.
func (v Version) IsZero() bool { return v.text == "" }

// IsUnreleased reports whether v is [Unreleased].
func (v Version) IsUnreleased() bool { return v.text == Unreleased.text }

// IsPrerelease reports whether v comes before the release with its numbers.
func (v Version) IsPrerelease() bool { return v.phase < 0 }

// IsPatch reports whether v has a number after major and minor that is not 0.
func (v Version) IsPatch() bool { return len(v.significant()) > 2 }

// Depth returns how many numbers v spells out: 2 for "0.3".
func (v Version) Depth() int { return len(v.numbers) }

// Series returns major and minor without a "v": "1.27" for v1.27.4.
func (v Version) Series() string {
	if v.IsUnreleased() {
		return v.text
	}
	return join([]int{v.number(0), v.number(1)})
}

// Major returns the first number.
func (v Version) Major() int { return v.number(0) }

// SameSeries reports whether v and other share major and minor.
func (v Version) SameSeries(other Version) bool {
	return v.IsUnreleased() == other.IsUnreleased() && v.number(0) == other.number(0) && v.number(1) == other.number(1)
}

// SameBase reports whether v and other have the same [Version.Base].
func (v Version) SameBase(other Version) bool {
	return v.IsUnreleased() == other.IsUnreleased() && slices.Equal(v.significant(), other.significant())
}

// Base returns the [Version.Key] of the release that has v's numbers and no
// suffix, which is the release that a pre-release leads to.
func (v Version) Base() string {
	if v.IsUnreleased() {
		return "unreleased"
	}
	return join(v.significant())
}

// Key is equal for all spellings of one version, such as v1.2 and 1.2.0.
func (v Version) Key() string {
	key := v.Base()
	if len(v.suffix) > 0 {
		key += "-" + strings.Join(v.suffix, "-")
	}
	if v.build != "" {
		key += "+" + v.build
	}
	return key
}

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
	if order := slices.Compare(a.significant(), b.significant()); order != 0 {
		return order
	}
	return cmp.Or(cmp.Compare(a.phase, b.phase), a.compareSuffix(b), cmp.Compare(a.build, b.build))
}

// phaseOf is -1 before the plain release, 0 for it, and 1 after it, as for
// "1.0.post1" and OpenSSL's "1.1.1k".
func phaseOf(suffix []string) int {
	switch {
	case len(suffix) == 0:
		return 0
	case slices.Contains(afterWords, suffix[0]), len(suffix) == 1 && len(suffix[0]) == 1 && suffix[0] >= "a":
		return 1
	}
	return -1
}

func (v Version) compareSuffix(other Version) int {
	if v.phase > 0 && other.phase > 0 && v.suffix[0] != other.suffix[0] {
		return cmp.Compare(v.suffix[0], other.suffix[0]) // here "b" is no beta
	}
	return slices.CompareFunc(v.suffix, other.suffix, comparePart)
}

// comparePart puts numbers first, by value, and then words, by stage.
func comparePart(a, b string) int {
	aNumber, bNumber := a[0] <= '9', b[0] <= '9'
	switch {
	case aNumber && bNumber:
		x, y := strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
		return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y), cmp.Compare(a, b))
	case aNumber:
		return -1
	case bNumber:
		return 1
	}
	return cmp.Or(cmp.Compare(stages[a], stages[b]), cmp.Compare(a, b))
}

func (v Version) number(i int) int {
	if i < len(v.numbers) {
		return v.numbers[i]
	}
	return 0
}

// significant drops trailing zeros, but keeps one number.
func (v Version) significant() []int {
	numbers := v.numbers
	for len(numbers) > 1 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	return numbers
}

func join(numbers []int) string {
	b := make([]byte, 0, 16)
	for i, n := range numbers {
		if i > 0 {
			b = append(b, '.')
		}
		b = strconv.AppendInt(b, int64(n), 10)
	}
	return string(b)
}
