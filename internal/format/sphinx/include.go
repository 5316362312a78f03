package sphinx

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/format/translate"
)

func (p *Project) include(d Directive, m Markup) []translate.Line {
	if strings.HasPrefix(d.Argument, "<") {
		return nil // one of Docutils' own lists of substitutions
	}
	return p.Include(d.Line, p.path(d.Argument), func(lines []translate.Line) []translate.Line {
		lines = p.excerpt(d, lines)
		_, literal := d.Options["literal"]
		language, code := d.Options["code"]
		switch {
		case literal || code || d.Name == "literalinclude":
			return translate.Fence(cmp.Or(language, d.Options["language"]), lines)
		case path.Ext(d.Argument) == ".md" && path.Ext(p.Doc.TreePath) != ".md":
			return lines
		}
		return m.Blocks(lines)
	})
}

// excerpt returns the part of a file that the options of an include select. If
// they cannot be followed it returns nothing, as the rest may not be for readers.
func (p *Project) excerpt(d Directive, lines []translate.Line) []translate.Line {
	if d.Options["pyobject"] != "" {
		p.Warn(d.At, "Select the lines with start-after and end-before.",
			"the option pyobject is not supported, so %s is left out", d.Argument)
		return nil
	}
	start := lineIndex(d.Options["start-line"], len(lines), 0)
	lines = lines[start:max(start, lineIndex(d.Options["end-line"], len(lines), len(lines)))]
	for _, option := range []string{"start-after", "start-at", "end-before", "end-at"} {
		mark := strings.Trim(d.Options[option], `"'`)
		if mark == "" {
			continue
		}
		i := slices.IndexFunc(lines, func(l translate.Line) bool { return strings.Contains(l.Text, mark) })
		if i < 0 {
			p.Warn(d.At, "Correct the option.", "%s does not have the text of %s, so it is left out", d.Argument, option)
			return nil
		}
		if option == "start-after" || option == "end-at" {
			i++
		}
		if strings.HasPrefix(option, "start") {
			lines = lines[i:]
		} else {
			lines = lines[:i]
		}
	}
	if ranges := d.Options["lines"]; ranges != "" {
		return translate.Select(lines, ranges, "-")
	}
	return lines
}

// lineIndex reads an index into count lines. As in Python, a negative one counts from the end.
func lineIndex(option string, count, otherwise int) int {
	n, err := strconv.Atoi(option)
	if err != nil {
		return otherwise
	}
	if n < 0 {
		n += count
	}
	return min(max(n, 0), count)
}
