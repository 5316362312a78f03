package output

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
)

const recordHeader = "changesite files, format 1"

// record lists the files that a build wrote, by their [fold]ed paths. On disk
// it is a header and one path a line. It holds no times or hashes, so it is
// valid in any clone of the folder and changes only when the set of files does.
type record map[string]string

func (r record) has(path string) bool { return r[fold(path)] == path }

func (r record) equal(other record) bool { return maps.Equal(r, other) }

func (r record) encode() []byte {
	return []byte(recordHeader + "\n" + strings.Join(slices.Sorted(maps.Values(r)), "\n") + "\n")
}

// HoldsSite reports whether a build has written to dir.
func HoldsSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, RecordName))
	return err == nil
}

// readRecord returns the record in dir, or nil if there is none.
func readRecord(dir string) (record, error) {
	file := filepath.Join(dir, RecordName)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return parseRecord(file, data)
}

// Recorded returns the paths that a [RecordName] lists. file names it in an error.
func Recorded(file string, data []byte) ([]string, error) {
	files, err := parseRecord(file, data)
	return slices.Sorted(maps.Values(files)), err
}

func parseRecord(file string, data []byte) (record, error) {
	// Git may have given the lines CRLF ends.
	lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	if lines[0] != recordHeader {
		return nil, diag.Errorf(diag.Position{File: file, Line: 1}, "this list of built files is in an unknown format").
			WithHint("Upgrade changesite, or build into a new folder with --previous %s.", filepath.Dir(file))
	}
	files := make(record, len(lines))
	for i, path := range lines[1:] {
		if path == "" {
			continue
		}
		if !isSitePath(path) {
			return nil, diag.Errorf(diag.Position{File: file, Line: i + 2}, "no build can have written %q", path).
				WithHint("Remove this line.")
		}
		files[fold(path)] = path
	}
	return files, nil
}
