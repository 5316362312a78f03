package markdown

import (
	"os"
	"path/filepath"
	"testing"

	"changesite/internal/diag"
	"changesite/internal/testkit"
)

// BenchmarkKubernetes reads each file's lines, and parses each line that opens a bullet.
func BenchmarkKubernetes(b *testing.B) {
	names, err := filepath.Glob(filepath.Join(testkit.Shared(b, "corpus/kubernetes"), "*.md"))
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		for _, name := range names {
			data, err := os.ReadFile(name)
			if err != nil {
				b.Fatal(err)
			}
			if problem := CheckLimits(diag.Position{File: name}, string(data)); problem != nil {
				b.Fatal(problem)
			}
			lines, _ := Lines(name, string(data))
			for _, line := range lines {
				if line.Kind == Item {
					Parse(line.Text[min(line.Indent()+len("- "), len(line.Text)):])
				}
			}
		}
	}
}
