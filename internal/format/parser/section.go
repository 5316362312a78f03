package parser

import (
	"fmt"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
	"changesite/internal/text/markdown"
)

// labelLevel puts a label such as "BUG FIXES:" below every real heading.
const labelLevel = 7

// node is a section in the outline of a release, before its lines are read into blocks.
type node struct {
	*changelog.Section
	meaning
	level    int
	heading  markdown.Line
	lines    []markdown.Line // its own
	parent   *node
	next     *node // its next sibling
	children []*node
}

// buildOutline arranges a release's lines under their headings. It returns the
// release's body and then every section, in order.
func (r *releaseReader) buildOutline(lines []markdown.Line, releaseLevel int) []*node {
	body := &node{Section: r.release.Body}
	current, start := body, 0
	for i, line := range lines {
		level := max(line.Level, releaseLevel+1)
		if line.Kind != markdown.Heading {
			if !r.isLabelLine(lines[i:], current) && !r.endsActionLabel(current, lines[start:i], lines[i:]) {
				continue
			}
			level = labelLevel
		}
		current.addLines(lines[start:i])
		start = i + 1
		title := r.Parse(line.Text)
		if title.Plain == "" {
			continue
		}
		next := &node{Section: &changelog.Section{Origin: r.origin(line), Title: title}, level: level, meaning: r.meaningOf(title.Plain)}
		if next.heading = line; level != labelLevel {
			next.Anchor = r.anchors.Add(next.Spelled())
		}
		for current != body && !current.encloses(next) {
			current = current.parent
		}
		current = r.attach(current, next)
	}
	current.addLines(lines[start:])
	return body.appendTo(nil)
}

func (n *node) appendTo(nodes []*node) []*node {
	nodes = append(nodes, n)
	for _, child := range n.children {
		nodes = child.appendTo(nodes)
	}
	return nodes
}

func (n *node) addLines(lines []markdown.Line) {
	if len(n.lines) == 0 {
		n.lines = slices.Clip(lines) // spares most sections a copy
	} else {
		n.lines = append(n.lines, lines...)
	}
}

// encloses reports whether next belongs under n. Levels decide, except where
// changelogs are careless with them.
func (n *node) encloses(next *node) bool {
	deeper := n.level < next.level
	switch {
	case strings.HasPrefix(n.phrase, "downloads"):
		return deeper && next.namedRole != changelog.RoleAction && !next.neutral && next.kind == ""
	case n.phrase == "breaking changes" && (next.kind == changelog.KindFeature || next.kind == changelog.KindBug):
		return deeper && !slices.ContainsFunc(n.lines, hasText)
	case strings.HasPrefix(n.phrase, "cve ") && n.level == next.level:
		// "Am I vulnerable?" beside an advisory's heading is part of the advisory.
		return n.parent.namedRole == changelog.RoleAdvisory && !strings.HasPrefix(next.phrase, "cve ")
	}
	return deeper
}

func hasText(l markdown.Line) bool { return !l.IsBlank() }

// place is where a section stands, and what it is called.
type place struct {
	parent *node
	level  int
	phrase string
}

// attach adds n to parent, or returns the earlier section of the same kind.
func (r *releaseReader) attach(parent, n *node) *node {
	if n.kind != "" && n.level != labelLevel {
		at := place{parent, n.level, n.phrase}
		if twin := r.kindSections[at]; twin != nil && len(twin.children) == 0 {
			r.warn(n.Position(), fmt.Sprintf("Move these notes under the heading on line %d.", twin.Line),
				"%s has the section %q twice, so the two are merged", r.release.Version, n.Name())
			return twin
		}
		r.kindSections[at] = n
	}
	n.parent, n.Parent = parent, parent.Section
	if len(parent.children) > 0 {
		parent.children[len(parent.children)-1].next = n
	}
	parent.children = append(parent.children, n)
	return n
}

// isLabelLine reports whether lines start with a short paragraph that heads a
// list, such as "BUG FIXES:" or "**Bug fixes**". Unknown words count only where
// they end the list of another label, whose kind their notes would take.
func (r *releaseReader) isLabelLine(lines []markdown.Line, current *node) bool {
	line := lines[0]
	bare, ok := labelText(line)
	if !ok {
		return false
	}
	shouted := strings.HasSuffix(bare, ":") && bare == strings.ToUpper(bare) && bare != strings.ToLower(bare)
	next := slices.IndexFunc(lines[1:], hasText)
	headsList := next >= 0 && isItem(lines[1+next])
	if next < 0 || !headsList && !shouted {
		return false
	}
	switch m := r.meaningOf(bare); {
	case strings.Count(m.phrase, " ") > 4:
		return headsList && current.isLeftFor(line, m)
	case m.isLabel():
		return true
	default:
		return headsList && (shouted || current.isEndedBy(line, bare, m))
	}
}

// endsActionLabel reports whether n is a bold label such as "**Breaking:**" over a list of its own,
// and rest starts with a peer: a few words in bold over another list, which do not explain the first.
func (r *releaseReader) endsActionLabel(n *node, own, rest []markdown.Line) bool {
	isBold := func(l markdown.Line) bool { return l.Kind == markdown.BlockStart && strings.HasPrefix(l.Text, "**") }
	opensList := func(lines []markdown.Line) bool {
		i := slices.IndexFunc(lines, hasText)
		return i >= 0 && isItem(lines[i])
	}
	if n.level != labelLevel || n.namedRole != changelog.RoleAction || !isBold(n.heading) || !isBold(rest[0]) {
		return false
	}
	bare, ok := labelText(rest[0])
	if !ok || !strings.HasSuffix(rest[0].Text, "**") || !opensList(own) || !opensList(rest[1:]) {
		return false
	}
	words := r.meaningOf(bare).phrase
	return strings.Count(words, " ") < 3 && !phrase.IsExplanation(words)
}

// isLabel reports whether the words are known to head a list of notes.
func (m meaning) isLabel() bool {
	return m.kind != "" || m.neutral || m.namedRole != changelog.RoleNotes && m.namedRole != changelog.RoleAdvisory
}

// isEndedBy reports whether n is a label, and line a few words in bold or before a colon that start the next.
func (n *node) isEndedBy(line markdown.Line, bare string, m meaning) bool {
	marked := line.Kind == markdown.BlockStart && (strings.HasSuffix(bare, ":") || bare != line.Text) && strings.Count(m.phrase, " ") < 3
	return marked && n.level == labelLevel && (n.kind != "" || n.isUnknown())
}

// isLeftFor reports whether n is a kind's label, and line a sentence that turns from its list to another.
func (n *node) isLeftFor(line markdown.Line, m meaning) bool {
	return n.level == labelLevel && n.kind != "" && line.Kind == markdown.BlockStart && strings.HasSuffix(line.Text, ":") &&
		phrase.TurnsToOthers(m.phrase) && !strings.Contains(m.phrase, n.kind)
}

// labelText returns a line without its emphasis, if it is short and no part of a sentence.
func labelText(line markdown.Line) (bare string, ok bool) {
	if line.Code || line.Kind == markdown.Item || len(line.Text) > 60 || line.IsBlank() || line.Indent() > 0 {
		return "", false
	}
	bare = strings.Trim(line.Text, "*_")
	standsAlone := line.Kind == markdown.BlockStart || strings.HasSuffix(bare, ":") && bare != strings.ToLower(bare)
	return bare, standsAlone && !strings.HasSuffix(bare, ".")
}
