// Package decode turns a file's bytes into clean UTF-8 text, whatever editor
// or system saved it.
package decode

import (
	"bytes"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"changesite/internal/diag"
)

// MaxFileSize is the largest input file in bytes. The largest real changelogs
// are under 2 MiB.
const MaxFileSize = 16 << 20

// ReadFile reads no more of a file than [Text] needs to refuse a huge one.
func ReadFile(name string) ([]byte, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var data bytes.Buffer
	if info, err := file.Stat(); err == nil {
		data.Grow(int(min(info.Size(), MaxFileSize)) + bytes.MinRead)
	}
	_, err = data.ReadFrom(io.LimitReader(file, MaxFileSize+1))
	return data.Bytes(), err
}

// Text decodes UTF-8, UTF-16 or Windows-1252. The result has no byte order
// mark, LF line ends and plain spaces, and keeps every line's number.
// An error is a [diag.Problem] that names the file.
//
// A caller need not read more than MaxFileSize+1 bytes.
func Text(file string, data []byte) (string, error) {
	if len(data) > MaxFileSize {
		at := diag.Position{File: file, Line: bytes.Count(data[:MaxFileSize], []byte("\n")) + 1}
		return "", diag.Errorf(at, "the file passes the limit of %d MiB on this line", MaxFileSize>>20).
			WithHint("Split it into several files, or remove what is not a changelog.")
	}
	if order, ok := utf16Order(data); ok {
		// The decoder replaces what it cannot read, so it does not fail.
		data, _ = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data)
	}
	if isBinary(data) {
		return "", diag.Errorf(diag.Position{File: file}, "the file is binary, not text").
			WithHint("Save it as plain text in UTF-8, or name another file.")
	}
	text := string(data)
	if !utf8.ValidString(text) {
		text = mendWindows1252(text)
	}
	for _, pair := range cleanups {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text, nil
}

var cleanups = [][2]string{
	{"\ufeff", ""}, // also mid-file, where files were joined
	{"\r\r\n", "\n"},
	{"\r\n", "\n"},
	{"\r", "\n"},
	{"\u00a0", " "},
	{"\u202f", " "},
	{"\u200b", ""},
	{"\x1a", ""}, // the DOS end-of-file mark
}

// utf16Order detects UTF-16 by its byte order mark, or else by the zero byte
// that goes with each ASCII character.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	head := data[:min(len(data), 512)]
	var zeros [2]int
	for i, b := range head {
		if b == 0 {
			zeros[i%2]++
		}
	}
	mostly := len(head) / 4
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), zeros[1] > mostly && zeros[0] == 0:
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[0] > mostly && zeros[1] == 0:
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

func isBinary(data []byte) bool {
	head := data[:min(len(data), 4096)]
	controls := 0
	for _, b := range head {
		if b < ' ' && !strings.ContainsRune("\t\n\r\f\x1b", rune(b)) {
			controls++
		}
	}
	return bytes.IndexByte(data, 0) >= 0 || controls > 2+len(head)/20
}

// mendWindows1252 reads each byte that is not UTF-8 as Windows-1252, so a
// UTF-8 file with a few pasted bytes keeps both kinds of character.
func mendWindows1252(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if r == utf8.RuneError && size == 1 {
			r = charmap.Windows1252.DecodeByte(text[0])
		}
		b.WriteRune(r)
		text = text[size:]
	}
	return b.String()
}
