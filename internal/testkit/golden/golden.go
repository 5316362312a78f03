// Package golden checks rules against files of examples, so that a change to a rule shows as a diff.
//
// Blank lines part the examples of a file. Each is an input, in which "¶" stands for
// a blank line, and then one line that starts with "= " for each result. A block that
// starts with "# " is a comment. Run the tests with -update to rewrite the results.
package golden

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var update = flag.Bool("update", false, "rewrite the results in testdata")

// Example is an input with the results that the file gives for it.
type Example struct {
	Input string
	Want  []string
}

// Check runs each example of a file, and reports the results that differ.
func Check(t *testing.T, path string, run func(input string) []string) {
	t.Helper()
	old := read(t, path)
	blocks := strings.Split(old, "\n\n")
	for i, block := range blocks {
		if e, ok := parse(block); ok {
			written, _, _ := strings.Cut(block, "\n= ")
			blocks[i] = strings.Join(append([]string{written}, run(e.Input)...), "\n= ")
		}
	}
	got := []byte(strings.Join(blocks, "\n\n") + "\n")
	if *update {
		if err := os.WriteFile(path, got, 0o666); err != nil {
			t.Fatal(err)
		}
	} else if d := diff.Diff(path, []byte(old+"\n"), "got", got); d != nil {
		t.Errorf("if this is right, run the test with -update:\n%s", d)
	}
}

// Examples returns the examples of some files.
func Examples(tb testing.TB, paths ...string) []Example {
	tb.Helper()
	var examples []Example
	for _, path := range paths {
		for block := range strings.SplitSeq(read(tb, path), "\n\n") {
			if e, ok := parse(block); ok {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

// Hold reports whether every example has its results. It must be false while any one rule is taken out.
func Hold(examples []Example, run func(input string) []string) bool {
	return !slices.ContainsFunc(examples, func(e Example) bool { return !slices.Equal(run(e.Input), e.Want) })
}

func read(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return strings.TrimSpace(strings.ReplaceAll(string(data), "\r\n", "\n"))
}

func parse(block string) (e Example, ok bool) {
	parts := strings.Split(block, "\n= ")
	return Example{strings.ReplaceAll(parts[0], "¶", "\n\n"), parts[1:]}, !strings.HasPrefix(block, "# ")
}
