// Package decode turns a file's bytes into text.
package decode

import (
	"bytes"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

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

// Text reads UTF-8, or the UTF-16 that a byte order mark announces. Other bytes
// become U+FFFD, with a warning. The text has LF line ends and plain spaces.
// An error is a [diag.Problem] that names the file.
//
// A caller need not read more than MaxFileSize+1 bytes.
func Text(file string, data []byte) (text string, warnings diag.List, err error) {
	if len(data) > MaxFileSize {
		at := diag.Position{File: file, Line: bytes.Count(data[:MaxFileSize], []byte("\n")) + 1}
		return "", nil, diag.Errorf(at, "the file is over the limit of %d MiB on this line", MaxFileSize>>20).
			WithHint("Split it into several files, or remove what is not a changelog.")
	}
	text, _, err = transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil || strings.IndexByte(text, 0) >= 0 {
		return "", nil, diag.Errorf(diag.Position{File: file}, "the file is binary, not text").
			WithHint("Save it as plain text in UTF-8, or name another file.")
	}
	for _, pair := range cleanups {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	if utf8.ValidString(text) {
		return text, nil, nil
	}
	return strings.ToValidUTF8(text, "\ufffd"), diag.List{notUTF8(file, text)}, nil
}

// notUTF8 warns of the first line of text that has other bytes.
func notUTF8(file, text string) diag.Problem {
	line := 1 + slices.IndexFunc(strings.Split(text, "\n"), func(l string) bool { return !utf8.ValidString(l) })
	return diag.Warningf(diag.Position{File: file, Line: line}, "this line is not UTF-8, so some characters of the file show as \ufffd").
		WithHint(`Replace the file with the result of: iconv -f ENCODING -t UTF-8 "%s" > "%[1]s.utf8" `+
			"(ENCODING is the file's own, such as WINDOWS-1252, CP1251, SHIFT_JIS or GBK).", file)
}

// cleanups undo what editors and systems add without the author seeing it.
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
