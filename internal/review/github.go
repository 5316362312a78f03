package review

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"changesite/internal/diag"
)

// GitHub reads a workflow command up to the line's end, and a property up to a comma or colon.
var (
	escapeData     = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	escapeProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// WriteAnnotations writes each problem as a command of GitHub Actions, which shows it at its line in
// a pull request. top is the repository's top folder, from which GitHub wants paths.
func (r *Review) WriteAnnotations(w io.Writer, top string) error {
	var b strings.Builder
	for _, p := range r.sortedProblems() {
		properties := "title=changesite"
		if _, err := os.Stat(p.File); err == nil { // commits and deleted files have no line to show
			properties = fmt.Sprintf("file=%s,line=%d,%s", escapeProperty.Replace(pathFrom(top, p.File)), max(p.Line, 1), properties)
		}
		message := escapeData.Replace(strings.TrimSpace(p.Message + "\n" + p.Hint))
		fmt.Fprintf(&b, "::%s %s::%s\n", severityNames[p.Severity], properties, message)
	}
	_, err := io.WriteString(w, diag.Printable(b.String()))
	return err
}

func pathFrom(top, file string) string {
	absolute, _ := filepath.Abs(file)
	if relative, err := filepath.Rel(top, absolute); err == nil && filepath.IsLocal(relative) {
		file = relative
	}
	return filepath.ToSlash(file)
}
