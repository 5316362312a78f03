package markdown

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"changesite/internal/testkit"
)

// Wherever a comment is put between words, the words stay and the comment goes.
func TestCommentsGoAndWordsStay(t *testing.T) {
	gaps := []string{" ", "\n", "\n\n", "\n- ", "\n  - ", "\n  ", "\n## ", "\n> ", " `a` ", " ``a`b`` ", " \\` ", "\n\n```\nb\n```\n"}
	insides := []string{"", " ", "secret", "\n", "\n\n", "\n- ", "\n## 1.0", "``", "\n```\n", "-", ">", "é"}
	testkit.Property(t, func(t *rapid.T) {
		var text strings.Builder
		words := rapid.IntRange(1, 8).Draw(t, "words")
		for range words {
			text.WriteString(rapid.SampledFrom(gaps).Draw(t, "gap"))
			if rapid.Bool().Draw(t, "comment") {
				text.WriteString("<!-- " + strings.Join(rapid.SliceOfN(rapid.SampledFrom(insides), 0, 4).Draw(t, "inside"), " ") + " -->")
			}
			text.WriteString("word")
		}
		got := StripComments(text.String())
		if strings.Count(got, "word") != words || strings.Contains(got, "secret") || strings.Contains(got, "--") {
			t.Fatalf("%q gives %q", &text, got)
		}
	})
}

func FuzzWithoutComments(f *testing.F) {
	f.Add("- a <!-- b\n\n`c` --> d\n[//]: # (e\nf)\n> ```\n\n    {/* g */}\n<!--")
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Split(text, "\n")
		kept, numbers, _ := WithoutComments("a.mdx", lines)
		if len(kept) != len(numbers) || numbers[0] != 1 || !slices.IsSorted(numbers) || numbers[len(numbers)-1] > len(lines) {
			t.Fatalf("got %q on the lines %v", kept, numbers)
		}
	})
}
