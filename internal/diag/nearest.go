package diag

import (
	"slices"
	"strings"
)

// Nearest returns the choice that takes the fewest edits to make from typed,
// ignoring case, for a "did you mean" hint. The first of equals wins.
func Nearest(typed string, choices []string) string {
	want := []rune(strings.ToLower(typed))
	best, fewest := "", -1
	for _, choice := range choices {
		if n := edits(want, []rune(strings.ToLower(choice))); fewest < 0 || n < fewest {
			best, fewest = choice, n
		}
	}
	return best
}

// Similar is like [Nearest], but returns "" unless typed may be a slip for a choice:
// at most a third of it differs, its letters are out of order, or one starts with the other.
func Similar(typed string, choices []string) string {
	const minStart = 4 // letters
	want := []rune(strings.ToLower(typed))
	return Nearest(typed, slices.DeleteFunc(slices.Clone(choices), func(choice string) bool {
		have := []rune(strings.ToLower(choice))
		shorter := min(len(want), len(have))
		startsAlike := shorter >= minStart && slices.Equal(want[:shorter], have[:shorter])
		return !startsAlike && !SameLetters(string(want), string(have)) && 3*edits(want, have) > max(len(want), len(have))
	}))
}

// edits is the Levenshtein distance.
func edits(a, b []rune) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			replace := diagonal
			if a[i] != b[j] {
				replace++
			}
			diagonal = row[j+1]
			row[j+1] = min(replace, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// IsSlip is a stricter [Similar] for one choice, for when typed may well be meant: a letter is
// wrong, extra or missing, or letters are out of order. In a long word, two may be wrong.
func IsSlip(typed, choice string) bool {
	const minLength, long = 4, 9
	want, have := []rune(typed), []rune(choice)
	if len(want) < minLength || len(have) < minLength || want[0] != have[0] {
		return false
	}
	n := edits(want, have)
	return n == 1 || n == 2 && (SameLetters(typed, choice) || len(have) >= long)
}

// SameLetters reports whether two words differ at most in the order of their letters.
func SameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
}
