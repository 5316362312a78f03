package upgrade

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"changesite/internal/testkit/fixture"
)

// The compare page is tested on the same file.
func TestNames(t *testing.T) {
	var table struct {
		Releases []string
		Answers  map[string]string
	}
	data, err := os.ReadFile("testdata/typed.json")
	if err := errors.Join(err, json.Unmarshal(data, &table)); err != nil {
		t.Fatal(err)
	}
	names := NamesOf(catalogOf(fixture.Product(t, "# "+strings.Join(table.Releases, "\n- A note\n# "))))
	for name, want := range table.Answers {
		found, problems := names.Find(name)
		var got string
		switch {
		case problems != nil:
			got = strings.TrimSuffix(strings.Replace(problems[0].Hint, "The nearest is", "nearest", 1), ".")
		case found.Typed != "":
			got = "taken as " + found.Version.String()
		default:
			got = found.Version.String()
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", name, got, want)
		}
	}
}

func TestNamesLeaveOutWhatTheReleasesSay(t *testing.T) {
	if names := NamesOf(catalogOf(fixture.Product(t, branching))); len(names.Spellings) > 0 {
		t.Errorf("the compare page is sent %v", names.Spellings)
	}
}

func TestTheOlderReleaseComesFirst(t *testing.T) {
	_, err := Compare(catalogOf(fixture.Product(t, branching)), "1.1.0", "1.0.0")
	if err == nil || !strings.Contains(err.Error(), "v1.1.0 is newer than v1.0.0") {
		t.Errorf("got %v", err)
	}
}
