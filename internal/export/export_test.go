package export

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestJSONForATerminalEscapesControlCharacters(t *testing.T) {
	const text = "a\u009b31m\x7f\x1b\u202e\u00e9"
	var out strings.Builder
	if err := writeIndented(&out, text); err != nil {
		t.Fatal(err)
	}
	var back string
	if err := json.Unmarshal([]byte(out.String()), &back); err != nil || back != text {
		t.Errorf("read back %q, %v", back, err)
	}
	if want := `"a\u009b31m\u007f\u001b\u202e` + "\u00e9\"\n"; out.String() != want {
		t.Errorf("got %q, want %q", &out, want)
	}
}
