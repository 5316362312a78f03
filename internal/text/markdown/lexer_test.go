package markdown

import (
	"strings"
	"testing"
)

func TestWithAtomicRepeats(t *testing.T) {
	for pattern, want := range map[string]string{
		`"(\\"|[^"])*"`:   `"(?>(\\"|[^"]))*"`,
		`((a)+b)+?(c)?`:   `(?>((?>(a))+b))+?(c)?`,
		`\(a\)*[(][^])]*`: `\(a\)*[(][^])]*`,
	} {
		if got := withAtomicRepeats(pattern); got != want {
			t.Errorf("withAtomicRepeats(%s) = %s, want %s", pattern, got, want)
		}
	}
}

// With chroma's own pattern, each escape in a string that is left open doubles the work.
func TestOpenStringIsHighlighted(t *testing.T) {
	code := `return "` + strings.Repeat(`\\ `, 200)
	for _, language := range []string{"go", "js", "json", "bash"} {
		if len(tokenize(language, code)) < 2 {
			t.Errorf("%s is left plain", language)
		}
	}
}

func TestLexerThatAnotherCallsIsBounded(t *testing.T) {
	if tokens := tokenize("org", "#+BEGIN_SRC jungle\nfoo(\"a\")\n#+END_SRC"); len(tokens) != 1 {
		t.Errorf("got %v, want plain text", tokens)
	}
}
