package decode

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestEncodingsGiveTheSameText(t *testing.T) {
	const want = "## 1.0\n\n- Café “menu” fixed\n"
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8 with BOM": unicode.UTF8BOM,
		"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-8":          unicode.UTF8,
	} {
		data, err := enc.NewEncoder().String(strings.NewReplacer("\n", "\r\n", "- ", "-\u00a0").Replace(want))
		if err != nil {
			t.Fatal(err)
		}
		if got, warnings, err := Text("f", []byte(data)); got != want || warnings != nil || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestOtherBytesAreNotGuessed(t *testing.T) {
	for _, start := range []string{"", "\ufeff"} {
		got, warnings, err := Text("f", []byte(start+"é\r\n\ufffd\r\n- \xc8\xf1 a\r\n\xe9"))
		if want := "é\n\ufffd\n- \ufffd a\n\ufffd"; got != want || err != nil {
			t.Errorf("got %q, %v, want %q", got, err, want)
		}
		if len(warnings) != 1 || warnings[0].Line != 3 || !strings.Contains(warnings[0].Hint, `-t UTF-8 "f"`) {
			t.Errorf("got the warnings %q, want one for line 3 with a command", warnings)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, data := range map[string][]byte{
		"f: the file is binary":           []byte("\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"),
		"f:3: the file is over the limit": append([]byte("a\nb\n"), bytes.Repeat([]byte("x"), MaxFileSize)...),
	} {
		if _, _, err := Text("f", data); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
