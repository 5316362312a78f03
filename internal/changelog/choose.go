package changelog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"changesite/internal/markdown"
	"changesite/internal/version"
)

// chooseReleases returns the headings that begin releases. What a heading says
// counts first. Its level and the habits of the file settle the doubtful ones,
// such as "Kubernetes 1.11 Release Notes" or "OpenSSL 3.0" inside a release.
func chooseReleases(candidates []heading, lines []markdown.Line) []heading {
	if slices.ContainsFunc(candidates, func(h heading) bool { return !h.isDateOnly() && !h.version.IsUnreleased() && h.name == "" }) {
		candidates = slices.DeleteFunc(candidates, func(h heading) bool { return h.isDateOnly() })
	}
	usual := habitsOf(candidates)
	var chosen []heading
	for i, h := range candidates {
		var current *heading
		if len(chosen) > 0 {
			current = &chosen[len(chosen)-1]
		}
		if usual.accepts(h, current) && !isSeriesTitle(h, candidates[i+1:], lines) {
			chosen = append(chosen, h)
		}
	}
	return chosen
}

// findCandidates returns what may begin a release. It stops one past maxHeadings.
func findCandidates(lines []markdown.Line) []heading {
	candidates := candidatesAmong(lines, markdown.Heading)
	if slices.ContainsFunc(candidates, func(h heading) bool { return !h.bareNumber }) {
		return candidates
	}
	// Plain-text changelogs put the version on a line of its own.
	return candidatesAmong(lines, markdown.BlockStart)
}

// standsAlone reports whether h needs no heading's marks to be taken for a release.
func (h *heading) standsAlone() bool { return !h.wordy && (h.name == "" || h.dateText != "") }

func candidatesAmong(lines []markdown.Line, kind markdown.LineKind) []heading {
	var candidates []heading
	rejected := map[string]bool{} // most headings recur in every release
	var parents [labelLevel]int   // for each level, the last heading above that level
	for i, line := range lines {
		if line.Kind != kind || line.Code {
			continue
		}
		for deeper := line.Level + 1; deeper < len(parents); deeper++ {
			parents[deeper] = i
		}
		if rejected[line.Text] || len(candidates) > maxHeadings {
			continue
		}
		if h, ok := readHeading(line.Text); ok && (kind == markdown.Heading || h.standsAlone()) {
			h.index, h.level, h.parent = i, line.Level, parents[line.Level]
			candidates = append(candidates, h)
		} else {
			rejected[line.Text] = true
		}
	}
	return candidates
}

// habits is how most of a file's version headings are written.
type habits struct {
	name  string // in lower case
	level int
}

func habitsOf(candidates []heading) habits {
	// A heading weighs more if it is dated, and much less if it is nested deep.
	names, levels := map[string]int{}, map[int]int{}
	for _, h := range candidates {
		weight := 1 << (2 * (6 - h.level))
		if h.dateText != "" {
			weight *= 16
		}
		if h.name == "" && !h.wordy {
			weight *= 2
		}
		if !h.version.IsUnreleased() && !h.bareNumber {
			names[strings.ToLower(h.name)] += weight
			levels[h.level] += weight
		}
	}
	return habits{name: commonest(names), level: commonest(levels)}
}

// commonest returns the key with the highest count, or the lowest key of equals.
func commonest[K cmp.Ordered](counts map[K]int) K {
	var best K
	most := 0
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > most {
			best, most = key, counts[key]
		}
	}
	return best
}

func (usual habits) accepts(h heading, current *heading) bool {
	dated := h.dateText != ""
	deeper := current != nil && h.level > current.level
	usualName, usualLevel := strings.EqualFold(h.name, usual.name), h.level == usual.level
	switch {
	case h.version.IsUnreleased():
		return !deeper
	case h.bareNumber:
		return usualLevel && usualName
	case deeper:
		return !h.wordy && (usualName || h.name == "" && dated) && h.breaksOutOf(current)
	case h.wordy:
		return usualLevel && (dated || usualName)
	}
	return h.name == "" || usualName || dated || usualLevel && (h.isPackage() || h.precedes(current))
}

// breaksOutOf reports whether h is a release, though its level puts it inside
// current. If undated, it must stand beside the sections and not in one.
func (h *heading) breaksOutOf(current *heading) bool {
	if version.Compare(h.version, current.version) == 0 {
		return false // a title inside the release
	}
	underSection := h.parent > current.index
	return h.dateText != "" || !underSection && h.version.Depth() >= min(current.version.Depth(), 3)
}

// precedes reports whether h has a full version a little older than current,
// as the next release of a file would.
func (h *heading) precedes(current *heading) bool {
	return current != nil && h.version.Depth() >= 3 && h.version.Major() == current.version.Major() &&
		version.Compare(h.version, current.version) < 0
}

// isPackage reports whether the heading has the form name@1.2.3 of a monorepo.
func (h *heading) isPackage() bool {
	return h.name != "" && strings.Contains(h.text, h.name+"@"+h.version.String())
}

// isSeriesTitle reports whether h, such as "1.2" or "v2", only gathers the releases below it.
func isSeriesTitle(h heading, later []heading, lines []markdown.Line) bool {
	if len(later) == 0 || h.version.Depth() > 2 || h.version.IsUnreleased() || h.dateText != "" {
		return false
	}
	next := later[0]
	return next.level > h.level && next.version.Depth() > h.version.Depth() && !next.wordy &&
		strings.HasPrefix(strings.TrimLeft(next.version.String(), "vV"), strings.TrimLeft(h.version.String(), "vV")+".") &&
		!slices.ContainsFunc(lines[h.index+1:next.index], func(line markdown.Line) bool { return line.Kind == markdown.Item })
}
