package conflict

import (
	"slices"
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	const conflict = "<<<<<<< HEAD\n- One\n=======\n- Two\n>>>>>>> topic\n"
	for _, c := range []struct {
		name, file, text string
		lines            []int
	}{
		{"two", "a.md", conflict + conflict, []int{1, 6}},
		{"only the first mark", "NEWS", "a\n<<<<<<< HEAD\n", []int{2}},
		{"only the last mark", "NEWS", "a\n>>>>>>> 1a2b3c4 (Turn)\n", []int{2}},
		{"longer marks", "a.rst", strings.NewReplacer("< ", "<<< ", "> ", ">>> ").Replace(conflict), []int{1}},
		{"between underlines", "a.rst", "a\n~~~~\n" + conflict + "b\n~~~~\n", []int{3}},
		{"between AsciiDoc underlines", "a.adoc", "1.1\n----\n" + conflict + "1.0\n----\n", []int{3}},
		{"between rules", "a.md", "\n----\n" + conflict + "\n----\n", []int{3}},
		{"after an open fence", "a.md", "```\n" + conflict, []int{2}},
		{"in the code of a note", "a.md", "- a\n  ```\n" + conflict + "  ```\n", []int{3}},
		{"example", "a.md", "```diff\n" + conflict + "```\n~~~\n" + conflict + "~~~\n", nil},
		{"AsciiDoc example", "a.adoc", "[source]\n----\n" + conflict + "----\n", nil},
		{"indented example", "a.rst", "a::\n\n  <<<<<<< HEAD\n  >>>>>>> topic\n", nil},
		{"ornaments", "NEWS", ">>>>>>> 1.0 <<<<<<<\n>>>>>>>>>>>> 0.9\n<<<<<<<<<<\n", nil},
	} {
		var lines []int
		for _, p := range Find(c.file, c.text) {
			lines = append(lines, p.Line)
		}
		if !slices.Equal(lines, c.lines) {
			t.Errorf("%s: got conflicts on lines %v, want %v", c.name, lines, c.lines)
		}
	}
}
