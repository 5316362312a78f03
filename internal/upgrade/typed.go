package upgrade

import (
	"regexp"
	"strconv"
	"strings"
)

// typed is a version as a user typed it, split into its parts.
// assets/js/compare/typed.js does the same, and the tests compare the two.
type typed struct {
	numbers []int
	suffix  []string // "-rc10" is {"rc", "10"}
	build   []string // after "+", or the space that it becomes in an address
}

var (
	typedParts   = regexp.MustCompile(`(?s)^v?(\d{4}-\d\d-\d\d|\d{1,12}(?:\.\d{1,12})*)?([^+ ]*)(.*)$`)
	wordOrNumber = regexp.MustCompile(`[a-z]+|\d+`)
)

func split(name string) typed {
	parts := typedParts.FindStringSubmatch(strings.ToLower(name))
	t := typed{numbers: []int{}, suffix: wordOrNumber.FindAllString(parts[2], -1), build: wordOrNumber.FindAllString(parts[3], -1)}
	for _, digits := range wordOrNumber.FindAllString(parts[1], -1) {
		n, _ := strconv.Atoi(digits) // the pattern bounds its length
		t.numbers = append(t.numbers, n)
	}
	return t
}

// key is the same for "v1.2" and "1.2.0", but not for "2.x" and "2.0.x".
func (t typed) key() string {
	numbers := t.numbers
	for len(numbers) > 1 && numbers[len(numbers)-1] == 0 && !t.isWildcard() {
		numbers = numbers[:len(numbers)-1]
	}
	digits := make([]string, len(numbers))
	for i, n := range numbers {
		digits[i] = strconv.Itoa(n)
	}
	return strings.Join(append(append([]string{strings.Join(digits, ".")}, t.suffix...), t.build...), "-")
}

func (t typed) isWildcard() bool { return len(t.suffix) > 0 && t.suffix[0] == "x" }

// keys returns the key, and then those that are left as a vendor's additions
// are cut off. A pre-release's stage is no such addition.
func (t typed) keys(stages map[string]int) []string {
	keys := []string{t.key()}
	if len(t.numbers) == 0 || t.isWildcard() {
		return keys
	}
	kept := 0
	if _, staged := t.stage(stages); staged {
		kept = min(2, len(t.suffix))
	}
	for n := len(t.suffix); n >= kept; n-- {
		if n < len(t.suffix) || len(t.build) > 0 {
			keys = append(keys, typed{numbers: t.numbers, suffix: t.suffix[:n]}.key())
		}
	}
	return keys
}

func (t typed) stage(stages map[string]int) (rank int, ok bool) {
	if len(t.suffix) > 0 {
		rank, ok = stages[t.suffix[0]]
	}
	return rank, ok
}

// place orders versions well enough to suggest a neighbour: four numbers, the
// stage, and the stage's number.
func (t typed) place(stages map[string]int) []int {
	const numbers, final = 4, 100
	place := make([]int, numbers+2)
	copy(place[:numbers], t.numbers)
	place[numbers] = final
	if rank, staged := t.stage(stages); staged {
		place[numbers] = rank
		if len(t.suffix) > 1 && len(t.suffix[1]) <= 12 {
			place[numbers+1], _ = strconv.Atoi(t.suffix[1]) // a word counts as 0
		}
	}
	return place
}
