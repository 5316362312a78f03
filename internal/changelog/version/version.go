// Package version parses and orders versions as real changelogs spell them, in
// SemVer, PEP 440, Maven, Debian and CalVer: v1.28.0-rc.1, 1.98.0rc1.dev2, 8.0.5.1,
// 2.5.6.SEC01, 1:2.4~beta1-3 and 2024.10.1-2.
package version

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Version is a parsed version. The zero Version is older than every other.
type Version struct {
	text    string
	epoch   int
	numbers []int
	tail    string // all that follows the numbers, in lower case
	tailKey string // what the tail adds to the key, however it is read

	// How the tail is read, which [Settle] may change:
	suffix   []string // "rc10" is {"rc", "10"}
	phase    int      // -1 before the plain release, 0 for it, and 1 after it
	build    string   // follows "+"
	revision string   // counts the packagings of one release, as in Debian's 1.2-3

	flagged bool // its publisher calls it a pre-release, whatever its spelling
}

// Unreleased stands for changes that have no version yet. It is newer than
// every other version.
var Unreleased = Version{text: "Unreleased"}

const maxLength = 80 // a version names a folder

var (
	syntax = regexp.MustCompile(`^(?:(\d{1,4})[:!]|[vV])?(\d{4}-\d\d-\d\d|\d{1,12}(?:\.\d{1,12})*)` +
		`((?:(?:[-._]?[A-Za-z]|-\d|~+[0-9A-Za-z])[0-9A-Za-z]*(?:[-._~][0-9A-Za-z]+)*)?` +
		`(?:\+[0-9A-Za-z]+(?:[-.+~][0-9A-Za-z]+)*)?)$`)
	suffixPart = regexp.MustCompile(`[a-z]+|\d+|~`)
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
	v := Version{text: text, tail: strings.ToLower(parts[3])}
	v.epoch, _ = strconv.Atoi(parts[1]) // the syntax bounds the length of each number
	for number := range strings.FieldsFuncSeq(parts[2], func(r rune) bool { return r == '.' || r == '-' }) {
		n, _ := strconv.Atoi(number)
		v.numbers = append(v.numbers, n)
	}
	v.read(v.tail, "")
	if len(v.suffix) > 0 {
		if v.suffix[0] == "x" && (len(v.numbers) < 3 || v.tail[0] != '-') { // 1.0.0-x.7 is a pre-release
			return Version{}, false
		}
		v.tailKey = "-" + strings.Join(v.suffix, "-")
	}
	if v.build != "" {
		v.tailKey += "+" + v.build
	}
	if !v.mayBeSemVer() {
		v = v.Packaged()
	}
	return v, true
}

var (
	finalWords = []string{"stable", "final", "ga", "release"}
	// afterWords mark a repair of a release, or a vendor's later build of it.
	afterWords = []string{
		"post", "r", "rev", "p", "pl", "patch", "hotfix", "hf", "fix", "bugfix", "u", "update", "sp", "sr", "sec", "security",
		"redhat", "eks", "gke", "rancher", "ubuntu", "deb",
	}
	// editionWords mark one form of the release itself: 32.1.3-jre, or Jetty's 9.4.51.v20230217.
	editionWords = []string{"jre", "jdk", "java", "android", "jakarta", "groovy", "ce", "ee", "oss", "lts", "esr", "incubating", "v"}
)

// read takes in the two parts of the tail.
func (v *Version) read(upstream, revision string) {
	suffix, build, _ := strings.Cut(upstream, "+")
	v.suffix, v.build, v.revision = suffixPart.FindAllString(suffix, -1), build, revision
	tilde := strings.HasPrefix(suffix, "~")
	if tilde && isWord(v.suffix[1]) {
		v.suffix = v.suffix[1:] // 1.0~rc1 is 1.0-rc1
	}
	if len(v.suffix) == 1 && slices.Contains(finalWords, v.suffix[0]) {
		v.suffix = nil
	}
	switch {
	case len(v.suffix) == 0:
		v.phase = 0
	case tilde:
		v.phase = -1
	case slices.Contains(afterWords, v.suffix[0]) || v.isLettered():
		v.phase = 1
	case slices.ContainsFunc(v.suffix, isSpelledStage):
		v.phase = -1
	case slices.Contains(finalWords, v.suffix[0]) && slices.Contains(afterWords, v.suffix[1]): // 5.3.2.Final-redhat-1
		v.phase = 1
	case slices.Contains(editionWords, v.suffix[0]):
		v.phase = 0
	default:
		v.phase = -1
	}
}

// isSpelledStage leaves out the stages of one letter, which a hash may hold.
func isSpelledStage(part string) bool { return len(part) > 1 && stages[part] != 0 }

// isLettered reports whether the suffix is one letter, as in OpenSSL's 1.1.1k.
func (v Version) isLettered() bool {
	return len(v.suffix) == 1 && len(v.suffix[0]) == 1 && isWord(v.suffix[0])
}

const firstYear = 1970

// mayBeSemVer reports whether v may belong to the one scheme in which "-2"
// marks a pre-release.
func (v Version) mayBeSemVer() bool {
	return len(v.numbers) == 3 && v.epoch == 0 && v.Major() < firstYear && !strings.Contains(v.tail, "~")
}

// Packaged returns v with the "-2" that it ends with, if any, read as a revision.
func (v Version) Packaged() Version {
	upstream, revision, _ := strings.Cut(v.tail, "-")
	if revision != "" && isDigit(revision[0]) && !strings.Contains(revision, "-") {
		v.read(upstream, revision)
	}
	return v
}

// String returns the version as it was spelled.
func (v Version) String() string { return v.text }

// Folder returns the spelling that names v's folder in a site.
func (v Version) Folder() string { return strings.Replace(v.text, ":", "!", 1) }

// IsZero reports whether v is the zero Version.
func (v Version) IsZero() bool { return v.text == "" }

// IsUnreleased reports whether v is [Unreleased].
func (v Version) IsUnreleased() bool { return v.text == Unreleased.text }

// IsPrerelease reports whether v leads up to a release, and is not one itself.
func (v Version) IsPrerelease() bool {
	return v.flagged || v.phase < 0 || slices.ContainsFunc(v.suffix, isUnfinished)
}

// AsPrerelease returns v as a pre-release, for one that a forge flags. Its key and its order stay.
func (v Version) AsPrerelease() Version {
	v.flagged = true
	return v
}

// WithoutBuild returns 1.2.0 for 1.2.0+37.
func (v Version) WithoutBuild() Version {
	if text, _, found := strings.Cut(v.text, "+"); found {
		v, _ = Parse(text) // what stands before a build is a version too
	}
	return v
}

// IsEditionOf reports whether v is one form of a plain release, as 32.1.3-jre is of 32.1.3.
func (v Version) IsEditionOf(plain Version) bool {
	return v.phase == 0 && len(v.suffix) > 0 && plain.tailKey == "" && v.SameBase(plain)
}

// NextSeries returns the first release of the series after v's, spelled with three numbers.
func (v Version) NextSeries() Version { return v.with(v.number(0), v.number(1)+1, 0) }

// NextPatch returns the release whose third number is one more than v's.
func (v Version) NextPatch() Version { return v.with(v.number(0), v.number(1), v.number(2)+1) }

func (v Version) with(numbers ...int) Version {
	return Version{text: v.join(numbers), epoch: v.epoch, numbers: numbers}
}

// IsPatch reports whether v has a number after major and minor that is not 0.
func (v Version) IsPatch() bool { return len(v.significant()) > 2 }

// Depth returns how many numbers v spells out: 2 for "0.3".
func (v Version) Depth() int { return len(v.numbers) }

// Series returns major and minor without a "v": "1.27" for v1.27.4.
func (v Version) Series() string {
	if v.IsUnreleased() {
		return v.text
	}
	return v.join([]int{v.number(0), v.number(1)})
}

// SpelledLike puts a "v" before a number if model, which names a version or a series, has one.
func SpelledLike(model, number string) string {
	if strings.HasPrefix(model, "v") {
		return "v" + number
	}
	return number
}

// Major returns the first number.
func (v Version) Major() int { return v.number(0) }

// SameSeries reports whether v and other share major and minor.
func (v Version) SameSeries(other Version) bool {
	return v.IsUnreleased() == other.IsUnreleased() && v.epoch == other.epoch &&
		v.number(0) == other.number(0) && v.number(1) == other.number(1)
}

// FollowsSeries reports whether v is in the series whose minor is one more than other's.
func (v Version) FollowsSeries(other Version) bool {
	return v.epoch == other.epoch && v.number(0) == other.number(0) && v.number(1) == other.number(1)+1
}

// SameBase reports whether v and other have the same [Version.Base].
func (v Version) SameBase(other Version) bool {
	return v.IsUnreleased() == other.IsUnreleased() && v.epoch == other.epoch && slices.Equal(v.significant(), other.significant())
}

// Base returns the [Version.Key] of the release that has v's numbers and no
// suffix, which is the release that a pre-release leads to.
func (v Version) Base() string {
	if v.IsUnreleased() {
		return "unreleased"
	}
	return v.join(v.significant())
}

// Key is equal for all spellings of one version, such as v1.2 and 1.2.0.
func (v Version) Key() string { return v.Base() + v.tailKey }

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

// join spells numbers after v's epoch. It takes PEP 440's mark for that, as
// Debian's colon cannot stand in a folder's name on every system.
func (v Version) join(numbers []int) string {
	b := make([]byte, 0, 16)
	if v.epoch > 0 {
		b = append(strconv.AppendInt(b, int64(v.epoch), 10), '!')
	}
	for i, n := range numbers {
		if i > 0 {
			b = append(b, '.')
		}
		b = strconv.AppendInt(b, int64(n), 10)
	}
	return string(b)
}
