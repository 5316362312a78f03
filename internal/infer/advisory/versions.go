package advisory

import (
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
)

// versionPattern takes in a qualifier, as in 2.5.6.SEC01, but not the "-v1" of "v1.0-v1.2".
const versionPattern = `v?\d+(?:\.\d+)+(?:\.[x?*]|\.v\d{8}|[.-]?[a-uw-z][a-z]*(?:[.-]?\d+)?)?`

var (
	// listLabel may end a paragraph, where its list follows with no blank line.
	listLabel = regexp.MustCompile(`(?i)(?:^|\. )(?:(affected|vulnerable|fixed|patched) (?:versions?|releases?)|` +
		`versions? (affected|fixed)|(fixed|patched) in *:|(affects) *:) *(?::|$| )`)
	// span is one version or two, with the words around them that make a range.
	span = regexp.MustCompile(`(?i)(<=|>=|<|>|≤|≥|\b(?:before|prior to|up to|through|since|from)\b)? *(` + versionPattern + `)` +
		`(?: *(?:-|–|\bto\b|\bthrough\b) *(` + versionPattern + `))?(?: (?:and|or) (earlier|older|below|lower|later|newer|above|higher))?`)
	componentName = regexp.MustCompile(`^[\pL][\w./@-]*$`)
)

// readVersions reads the lists under "Affected versions" and "Fixed versions".
// A list ends at the first line that has no version.
func (f *details) readVersions(text string) {
	var inList, affected bool
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "`", ""), "\n") {
		if at := listLabel.FindStringSubmatchIndex(line); at != nil {
			label := strings.ToLower(line[at[0]:at[1]])
			inList, affected = true, !strings.Contains(label, "fixed") && !strings.Contains(label, "patched")
			if line = line[at[1]:]; strings.TrimSpace(line) == "" {
				continue
			}
		}
		if !inList {
			continue
		}
		ranges := rangesIn(line)
		inList = len(ranges) > 0
		for _, r := range ranges {
			if r.Component != "" {
				f.components = collect.AppendNew(f.components, r.Component)
			}
			if affected {
				f.affected = append(f.affected, r)
			} else if !r.From.IsOpen() {
				f.fixed = append(f.fixed, r.From.Version)
			}
		}
	}
}

// maxWordsBefore tells a line of a list from a sentence that has a version in it.
const maxWordsBefore = 2

func rangesIn(line string) []changelog.Range {
	var ranges []changelog.Range
	var component string
	for i, at := range span.FindAllStringSubmatchIndex(line, -1) {
		if i == 0 {
			before := strings.Fields(line[:at[0]])
			if len(before) > maxWordsBefore {
				return nil
			}
			if len(before) == 1 {
				component = componentName.FindString(strings.TrimSuffix(before[0], ":"))
			}
		}
		r, ok := rangeOf(span.FindStringSubmatch(line[at[0]:at[1]]))
		if !ok {
			continue
		}
		r.Component = component
		if n := len(ranges); n > 0 && ranges[n-1].To.IsOpen() && r.From.IsOpen() { // ">= 1.0, < 1.2"
			ranges[n-1].To, ranges[n-1].Text = r.To, ranges[n-1].Text+", "+r.Text
		} else {
			ranges = append(ranges, r)
		}
	}
	return ranges
}

func rangeOf(parts []string) (r changelog.Range, ok bool) {
	r.Text = strings.TrimSpace(parts[0])
	first, ok := boundOf(parts[2])
	if parts[3] != "" {
		last, lastOK := boundOf(parts[3])
		r.From, r.To = first, last
		return r, ok && lastOK
	}
	switch sign := strings.ToLower(parts[1] + parts[4]); sign {
	case "<", "before", "prior to":
		first.Exclusive = true
		r.To = first
	case "<=", "≤", "up to", "through", "earlier", "older", "below", "lower":
		r.To = first
	case ">", ">=", "≥", "since", "from", "later", "newer", "above", "higher":
		first.Exclusive = sign == ">"
		r.From = first
	default:
		r.From, r.To = first, first
	}
	return r, ok
}

// boundOf takes "v1.21", "v1.21.x" and "v1.21.?" for a whole series.
func boundOf(text string) (changelog.Bound, bool) {
	if dot := strings.LastIndexByte(text, '.'); strings.Trim(text[dot+1:], "xX?*") == "" {
		text = text[:dot]
	}
	v, ok := version.Parse(text)
	return changelog.Bound{Version: v, Series: v.Depth() == 2 && v.Key() == v.Base()}, ok
}

// limitToSeries reads "<= v1.3.2" beside "<= v1.2.7" as one bound for each
// series: it does not take in v1.2.8.
func limitToSeries(ranges []changelog.Range) {
	var open []*changelog.Range
	for i := range ranges {
		if ranges[i].From.IsOpen() {
			open = append(open, &ranges[i])
		}
	}
	slices.SortStableFunc(open, func(a, b *changelog.Range) int { return version.Compare(a.To.Version, b.To.Version) })
	below := map[string]version.Version{} // by component
	for _, r := range open {
		if lower := below[r.Component]; !lower.IsZero() && !lower.SameSeries(r.To.Version) {
			r.From = changelog.Bound{Version: lower, Series: true, Exclusive: true}
		}
		below[r.Component] = r.To.Version
	}
}
