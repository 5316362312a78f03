package changelog

import (
	"slices"
	"strings"

	"changesite/internal/diag"
	"changesite/internal/markdown"
)

// labelLevel puts a label such as "BUG FIXES:" below every real heading.
const labelLevel = 7

// buildSections arranges a release's lines under their headings.
func (r *releaseReader) buildSections(lines []markdown.Line, releaseLevel int) {
	current, start := r.release.Body, 0
	for i, line := range lines {
		level := max(line.Level, releaseLevel+1)
		if line.Kind != markdown.Heading {
			if !r.isLabelLine(lines[i:]) {
				continue
			}
			level = labelLevel
		}
		current.addLines(lines[start:i])
		start = i + 1
		title := r.texts.get(line.Text)
		if title.Plain == "" {
			continue
		}
		section := &Section{Origin: r.origin(line), Title: title, level: level, topic: r.topics.get(title.Plain)}
		if level != labelLevel {
			section.Anchor = r.anchors.Add(section.Name())
		}
		for current.Parent != nil && !current.encloses(section) {
			current = current.Parent
		}
		current = r.attach(current, section)
	}
	current.addLines(lines[start:])
	r.assignRoles()
}

func (s *Section) addLines(lines []markdown.Line) {
	if len(s.lines) == 0 {
		s.lines = slices.Clip(lines) // spares most sections a copy
	} else {
		s.lines = append(s.lines, lines...)
	}
}

// encloses reports whether next belongs under s. Levels decide, except where
// changelogs are careless with them.
func (s *Section) encloses(next *Section) bool {
	deeper, t := s.level < next.level, next.topic
	switch p := s.topic.phrase; {
	case strings.HasPrefix(p, "downloads"):
		return deeper && t.role != RoleAction && !t.neutral && t.kind == ""
	case p == "breaking changes" && (t.kind == "feature" || t.kind == "bug"):
		return deeper && !slices.ContainsFunc(s.lines, hasText)
	case strings.HasPrefix(p, "cve ") && s.level == next.level:
		// "Am I vulnerable?" beside an advisory's heading is part of the advisory.
		return s.Parent.topic.role == RoleAdvisory && !strings.HasPrefix(t.phrase, "cve ")
	}
	return deeper
}

func hasText(l markdown.Line) bool { return !l.IsBlank() }

// place is where a section stands, and what it is called.
type place struct {
	parent *Section
	level  int
	phrase string
}

// attach adds section to parent, or returns the earlier section of the same kind.
func (r *releaseReader) attach(parent, section *Section) *Section {
	if section.topic.kind != "" && section.level != labelLevel {
		at := place{parent, section.level, section.topic.phrase}
		if twin := r.kindSections[at]; twin != nil && len(twin.Blocks) == 0 {
			r.problems = append(r.problems, diag.Warningf(section.Position(), "%s has the section %q twice, so the two are merged", r.release.Version, section.Name()).
				WithHint("Move these notes under the heading on line %d.", twin.Line))
			return twin
		}
		r.kindSections[at] = section
	}
	section.Parent = parent
	parent.Blocks = append(parent.Blocks, Block{Section: section})
	return section
}

// isLabelLine reports whether lines start with a short paragraph that heads a
// list, such as "BUG FIXES:" or "**Bug fixes**".
func (r *releaseReader) isLabelLine(lines []markdown.Line) bool {
	line := lines[0]
	if line.Code || line.Kind == markdown.Item || len(line.Text) > 60 || line.IsBlank() || line.Indent() > 0 {
		return false
	}
	bare := strings.Trim(line.Text, "*_")
	shouted := strings.HasSuffix(bare, ":") && bare == strings.ToUpper(bare) && bare != strings.ToLower(bare)
	if line.Kind != markdown.BlockStart && !strings.HasSuffix(bare, ":") {
		return false
	}
	next := slices.IndexFunc(lines[1:], hasText)
	if next < 0 || lines[1+next].Kind != markdown.Item && !shouted {
		return false
	}
	t := r.topics.get(bare)
	if strings.Count(t.phrase, " ") > 4 || strings.HasSuffix(bare, ".") {
		return false
	}
	return shouted && lines[1+next].Kind == markdown.Item || t.kind != "" || t.neutral || t.role != RoleNotes && t.role != RoleAdvisory
}
