package markdown

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/diag"
)

// definition is where a reference link's label leads.
type definition struct {
	line    int
	address string
}

type definitions map[string][]definition

var (
	definitionLine = regexp.MustCompile(`^ *\[((?:[^\[\]]|\[[^\[\]]*\])+)\]:(.*)$`)
	definedAddress = regexp.MustCompile(`^ *<?(#[^\s<>]*|[^\s<>]*(?:/|\.md|\.html|mailto:)[^\s<>]*)>?(?: +["'(].*["')])?$`)
)

// A short label can stand for a long address many times over, so both are bounded.
const (
	maxAddress = 2 << 10
	maxGrowth  = 8 << 20
)

// inlineReferences rewrites [text][label] as [text](address) and blanks the
// definitions, so that each note stands on its own.
func (t *tidier) inlineReferences() {
	defined := takeDefinitions(t.lines, t.code)
	if len(defined) == 0 {
		return
	}
	growth := 0
	for start := 0; start < len(t.lines); {
		// A link's text may wrap, so work on a paragraph at a time.
		end := t.paragraphEnd(start)
		before := strings.Join(t.lines[start:end], "\n")
		after := defined.inline(before, start)
		if growth += len(after) - len(before); growth > maxGrowth {
			at := t.position(start)
			t.problems = append(t.problems, diag.Errorf(at, "the reference links are over the limit of %d MiB of addresses", maxGrowth>>20).
				WithHint("Split the file into several."))
			return
		}
		copy(t.lines[start:end], strings.Split(after, "\n"))
		start = max(end, start+1)
	}
}

func (t *tidier) paragraphEnd(start int) int {
	for end := start; end < len(t.lines); end++ {
		if line := t.lines[end]; t.code[end] || line == "" || end > start && MarkerWidth(line[indentOf(line):]) > 0 {
			return end
		}
	}
	return len(t.lines)
}

func takeDefinitions(lines []string, code []bool) definitions {
	defined := definitions{}
	for i := range lines {
		if label, address, length := readDefinition(lines[i:]); length > 0 && !code[i] {
			key := labelKey(label)
			defined[key] = append(defined[key], definition{i, address})
			clear(lines[i : i+length])
		}
	}
	return defined
}

// readDefinition reads the link definition that lines start with. Its length is
// one line or two, or 0 if there is none.
func readDefinition(lines []string) (label, address string, length int) {
	if !strings.Contains(lines[0], "]:") { // saves 88 ms on the Kubernetes changelogs
		return "", "", 0
	}
	parts := definitionLine.FindStringSubmatch(lines[0])
	if parts == nil || parts[1][0] == '^' {
		return "", "", 0
	}
	rest, length := parts[2], 1
	if rest == "" && len(lines) > 1 {
		rest, length = lines[1], 2
	}
	found := definedAddress.FindStringSubmatch(strings.TrimRight(rest, " "))
	if found == nil || len(rest) > maxAddress {
		return "", "", 0
	}
	return parts[1], found[1], length
}

func labelKey(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

var escapeBrackets = strings.NewReplacer("(", "%28", ")", "%29")

// lookup prefers the next definition after line: releases reuse labels such as [1].
func (d definitions) lookup(label string, line int) (string, bool) {
	found := d[labelKey(label)]
	if len(found) == 0 {
		return "", false
	}
	next, _ := slices.BinarySearchFunc(found, line, func(def definition, line int) int { return def.line - line })
	address := found[min(next, len(found)-1)].address
	return escapeBrackets.Replace(address), true
}

func (d definitions) inline(text string, line int) string {
	var b strings.Builder
	var open []int
	done := 0
	for i := 0; i < len(text) && b.Len() <= len(text)+maxGrowth; i++ {
		switch text[i] {
		case '\\':
			i++
		case '`':
			i = codeSpanEnd(text, i) - 1
		case '[':
			open = append(open, i)
		case ']':
			if len(open) == 0 {
				continue
			}
			label, end := text[open[len(open)-1]+1:i], i+1
			open = open[:len(open)-1]
			if strings.HasPrefix(text[end:], "(") {
				continue
			}
			if second, ok := secondLabel(text[end:]); ok {
				if _, known := d.lookup(second, line); known {
					label, end = second, end+len(second)+2
				} else if second == "" {
					end += 2
				}
			}
			if address, ok := d.lookup(label, line); ok {
				b.WriteString(text[done:i+1] + "(" + address + ")")
				done, i = end, end-1
			}
		}
	}
	return b.String() + text[done:]
}

// secondLabel reads the "[label]" that text starts with, unless it is a link itself.
func secondLabel(text string) (string, bool) {
	rest, opens := strings.CutPrefix(text, "[")
	if !opens {
		return "", false
	}
	label, after, closed := strings.Cut(rest, "]")
	return label, closed && !strings.Contains(label, "\n") && !strings.HasPrefix(after, "(")
}

// codeSpanEnd returns the offset after the code span that opens at start, or
// after its backticks if it is never closed.
func codeSpanEnd(text string, start int) int {
	rest := strings.TrimLeft(text[start:], "`")
	ticks := text[start : len(text)-len(rest)]
	if i := strings.Index(rest, ticks); i >= 0 {
		return start + i + 2*len(ticks)
	}
	return start + len(ticks)
}
