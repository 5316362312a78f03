package upgrade

import (
	"encoding/json"
	"os"
	"testing"
)

// The compare page is tested on the same file, whose rows have a product's name, a text and its version.
func TestVersionInAToolsOutput(t *testing.T) {
	data, err := os.ReadFile("testdata/pasted.json")
	if err != nil {
		t.Fatal(err)
	}
	var rows [][3]string
	if err := json.Unmarshal(data, &rows); err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if got := VersionIn(row[1], row[0]); got != row[2] {
			t.Errorf("%q of %q: got %q, want %q", row[1], row[0], got, row[2])
		}
	}
}
