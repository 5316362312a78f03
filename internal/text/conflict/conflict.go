// Package conflict finds the marks that git leaves in a file when a merge is not finished.
package conflict

import (
	"path/filepath"
	"regexp"
	"strings"

	"changesite/internal/diag"
)

var (
	// mark matches the first or last line of a conflict, but no ornament such as ">>>>>>> 1.0 <<<<<<<".
	mark = regexp.MustCompile(`^(<{7,}|>{7,}) .*[^<> ] *$`)

	anyFence      = regexp.MustCompile("^(`{3,})[^`]*$")
	markdownFence = regexp.MustCompile("^(`{3,}|~{3,})[^`]*$")
	// fences has, by a file's extension, the lines that open a code block. In other markups, tildes underline a title.
	fences = map[string]*regexp.Regexp{".md": markdownFence, ".markdown": markdownFence, ".mdx": markdownFence}
)

// markSize is how long git makes the marks, unless conflict-marker-size is set.
const markSize = 7

// Find returns an error for each merge conflict in the text of a file. An example
// in a code block is none.
func Find(file, text string) (problems diag.List) {
	if !strings.Contains(text, "<<<<<<< ") && !strings.Contains(text, ">>>>>>> ") {
		return nil
	}
	lines := strings.Split(text, "\n")
	isOpen, unclosed := false, map[string]bool{}
	for i := 0; i < len(lines); i++ {
		if fence := fenceAt(file, lines, i); fence != "" && !unclosed[fence] {
			end, closed := codeEnd(lines, i, fence)
			i, unclosed[fence] = end, !closed
			continue
		}
		parts := mark.FindStringSubmatch(lines[i])
		if parts == nil {
			continue
		}
		opens := parts[1][0] == '<'
		if opens || !isOpen && len(parts[1]) == markSize {
			problems = append(problems, diag.Errorf(diag.Position{File: file, Line: i + 1}, "a merge conflict is not resolved").
				WithHint("Keep the lines that are right, and remove the marks. To show such marks, put them in a code block."))
		}
		isOpen = opens
	}
	return problems
}

var asciiDocFence = regexp.MustCompile(`^(?:-{4,}|\.{4,})$`)

// fenceAt returns the marks with which line i opens a code block, or "". Only a
// fence at the margin counts: in an indented block, an example is indented too.
func fenceAt(file string, lines []string, i int) string {
	extension := strings.ToLower(filepath.Ext(file))
	if (extension == ".adoc" || extension == ".asciidoc") && asciiDocFence.MatchString(lines[i]) {
		if isUnderline := i > 0 && lines[i-1] != "" && !strings.ContainsAny(lines[i-1][:1], "[.+"); !isUnderline {
			return lines[i]
		}
	}
	pattern, known := fences[extension]
	if !known {
		pattern = anyFence
	}
	if parts := pattern.FindStringSubmatch(lines[i]); parts != nil {
		return parts[1]
	}
	return ""
}

// codeEnd returns the line that closes a code block. Without one, it returns start.
func codeEnd(lines []string, start int, fence string) (end int, closed bool) {
	for i := start + 1; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) == fence {
			return i, true
		}
	}
	return start, false
}
