package markdown

import (
	"regexp"
	"strings"
)

// maxOpenFences bounds the searches to the end of a file that unclosed fences cause.
const maxOpenFences = 20

var releaseLike = regexp.MustCompile(`^#{1,3} .*\d\.\d`)

// fenceOf returns the run of backticks or tildes that opens or closes a code
// block on this line, and what follows it.
func fenceOf(line string) (fence, info string) {
	rest := strings.TrimLeft(line, " \t")
	rest = strings.TrimLeft(rest[MarkerWidth(rest):], " ")
	if !strings.HasPrefix(rest, "```") && !strings.HasPrefix(rest, "~~~") {
		return "", ""
	}
	info = strings.TrimLeft(rest, rest[:1])
	if rest[0] == '`' && strings.Contains(info, "`") {
		return "", ""
	}
	return rest[:len(rest)-len(info)], strings.TrimSpace(info)
}

// fencedBlock marks the code block that opens on line start, and returns its
// last line. A fence that is never closed would swallow every later release,
// so it is made text, with a warning.
func (t *tidier) fencedBlock(start int) (end int, ok bool) {
	opener := t.lines[start]
	fence, _ := fenceOf(opener)
	if fence == "" {
		return 0, false
	}
	column := strings.Index(opener, fence)
	end, closed := t.fenceEnd(start, fence, column)
	if !closed {
		t.openFences++
		t.lines[start] = opener[:column] + `\` + opener[column:]
		t.warn(start, "this code block is never closed, so it is read as text", "End it with a line of "+fence+".")
		return 0, false
	}
	t.lines[start] = tidyMarkers(opener)
	for i := start; i <= end; i++ {
		t.code[i] = true
		t.lines[i] = expandMargin(strings.TrimRight(t.lines[i], " \t"), column)
	}
	return end, true
}

func (t *tidier) fenceEnd(start int, fence string, column int) (end int, closed bool) {
	passedRelease, inInner := false, false
	for i := start + 1; i < len(t.lines); i++ {
		line := t.lines[i]
		other, info := fenceOf(line)
		switch {
		case other != "" && indentOf(line) >= column+4 && (inInner || info != ""):
			inInner = info != "" // an example of a block, inside this one
		case strings.HasPrefix(other, fence) && info == "":
			return i, true
		case other == fence && passedRelease:
			return 0, false // it opens a block of another release
		case column >= 2 && isAtMargin(line):
			return i - 1, true // the list item ends, and the block with it
		}
		passedRelease = passedRelease || isReleaseLike(line)
		if passedRelease && t.openFences >= maxOpenFences {
			break
		}
	}
	return len(t.lines) - 1, !passedRelease
}

func isAtMargin(line string) bool {
	return strings.TrimSpace(line) != "" && indentOf(expandMargin(line, 2)) < 2
}

func isReleaseLike(line string) bool {
	return strings.HasPrefix(line, "#") && releaseLike.MatchString(line)
}

// expandMargin expands the tabs left of column, and keeps those of the code itself.
func expandMargin(line string, column int) string {
	for {
		indent := indentOf(line)
		if indent >= column || indent == len(line) || line[indent] != '\t' {
			return line
		}
		line = expandTabs(line[:indent+1]) + line[indent+1:]
	}
}
