package effect

import (
	"os"
	"strings"
	"testing"

	"changesite/internal/changelog"
)

func FuzzRead(f *testing.F) {
	data, err := os.ReadFile("testdata/sentences.txt")
	if err != nil {
		f.Fatal(err)
	}
	for example := range strings.SplitSeq(string(data), "\n\n") {
		text, _, _ := strings.Cut(strings.TrimPrefix(example, "- "), "\n= ")
		f.Add(text)
	}
	r := newReader(english().with(spellPrograms([]string{"tide-agent", "tidectl"})))
	f.Fuzz(func(t *testing.T, text string) {
		for _, e := range r.read(text, setting{}).found {
			if e.Action != changelog.Mentioned && e.Sentence == "" {
				t.Errorf("%+v has no sentence", e)
			}
			if name := strings.ToLower(strings.TrimLeft(e.Name, "-")); !e.spelled && !strings.Contains(strings.ToLower(text), name) {
				t.Errorf("%s is not in the text", e.Name)
			}
		}
	})
}
