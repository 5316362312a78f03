package output

import (
	"bytes"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// RecordName is the file that lists those that the last build wrote.
const RecordName = ownPrefix + "files"

const (
	recordHeader    = "changesite files, format 2" // each line is a checksum, a space and a path
	pathsOnlyHeader = "changesite files, format 1" // each line is a path
)

// Record lists the files that a build wrote, by their [fold]ed paths. It holds
// no times, so it is valid in any clone of the folder.
type Record map[string]recordedFile

type recordedFile struct {
	path     string
	checksum string // "" in format 1
}

// Has reports whether the build wrote a file at path.
func (r Record) Has(path string) bool { return r[fold(path)].path == path }

// Paths returns the paths of the files, sorted.
func (r Record) Paths() []string {
	paths := make([]string, 0, len(r))
	for _, file := range r {
		paths = append(paths, file.path)
	}
	slices.Sort(paths)
	return paths
}

// checksum ignores carriage returns, which git may add or remove in a clone.
func checksum(data []byte) string {
	hash := crc32.NewIEEE()
	for part := range bytes.SplitSeq(data, []byte("\r")) {
		hash.Write(part)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func (r Record) encode() []byte {
	var text bytes.Buffer
	text.WriteString(recordHeader + "\n")
	for _, path := range r.Paths() {
		text.WriteString(r[fold(path)].checksum + " " + path + "\n")
	}
	return text.Bytes()
}

// HoldsSite reports whether a build has written to dir.
func HoldsSite(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, RecordName))
	return err == nil
}

// readRecord returns the record in dir, or nil if there is none.
func readRecord(dir string) (Record, error) {
	file := filepath.Join(dir, RecordName)
	data, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return ParseRecord(file, data)
}

// ParseRecord reads the contents of a [RecordName]. file names it in an error.
func ParseRecord(file string, data []byte) (Record, error) {
	// Git may have given the lines CRLF ends.
	lines := strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n")
	if lines[0] != recordHeader && lines[0] != pathsOnlyHeader {
		return nil, diag.Errorf(diag.Position{File: file, Line: 1}, "this list of built files is in an unknown format").
			WithHint("Upgrade changesite, or build into a new folder with --previous %s.", filepath.Dir(file))
	}
	files := make(Record, len(lines))
	for i, line := range lines[1:] {
		if line == "" {
			continue
		}
		entry := recordedFile{path: line}
		if lines[0] == recordHeader {
			entry.checksum, entry.path, _ = strings.Cut(line, " ")
		}
		if !isSitePath(entry.path) {
			return nil, diag.Errorf(diag.Position{File: file, Line: i + 2}, "%q cannot be a file of the site", entry.path).
				WithHint("Remove this line.")
		}
		files[fold(entry.path)] = entry
	}
	return files, nil
}
