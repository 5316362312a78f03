package facts

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
)

type osvRange struct {
	Type, Repo string
	Events     []map[string]string
}

// The kinds of event, in the order in which those of one version apply.
const (
	fixed = iota
	introduced
	lastAffected
	limit
)

var eventKinds = map[string]int{"fixed": fixed, "introduced": introduced, "last_affected": lastAffected, "limit": limit}

type osvEvent struct {
	kind int
	text string
	at   version.Version // zero for the "0" that is before all versions
}

// readRange returns the spans of versions that a range holds affected, or else
// the version that it cannot order. A range of commits gives neither.
func (r *osvReader) readRange(stated osvRange) (ranges []changelog.Range, unread string) {
	events, ok := r.readEvents(stated)
	if !ok || stated.Type == "GIT" {
		return nil, ""
	}
	for i, e := range events {
		if e.kind == introduced && e.text == "0" || e.kind == limit && strings.Contains(e.text, "*") {
			continue
		}
		v, ok := version.Parse(e.text)
		switch {
		case stated.Type == "SEMVER" && !ok:
			r.fail(r.lineOf("events", e.text), "%q is no version", e.text)
			return nil, ""
		case stated.Type == "SEMVER":
			v = v.WithoutBuild()
		case !ok || commitHash.MatchString(e.text): // an ecosystem may spell its versions in any way
			return nil, e.text
		}
		events[i].at = v
	}
	return belowLimit(spansOf(events), events), ""
}

// commitHash matches what would otherwise pass for a version with a suffix, such as 91f2bd090.
var commitHash = regexp.MustCompile(`^\d*[a-f][\da-f]{6,}$|^\d{4,}[a-f][\da-f]{2,}$`)

func (r *osvReader) readEvents(stated osvRange) (events []osvEvent, ok bool) {
	if !slices.Contains([]string{"SEMVER", "ECOSYSTEM", "GIT"}, stated.Type) {
		r.fail(r.lineOf("ranges", stated.Type), "a range's type must be SEMVER, ECOSYSTEM or GIT, not %q", stated.Type)
		return nil, false
	}
	for _, event := range stated.Events {
		key := slices.Max(append(slices.Collect(maps.Keys(event)), ""))
		kind, known := eventKinds[key]
		if len(event) != 1 || !known || event[key] == "" {
			r.fail(r.lineOf("events", key, event[key]), "an event needs exactly one of introduced, fixed, last_affected and limit")
			return nil, false
		}
		events = append(events, osvEvent{kind: kind, text: event[key]})
	}
	if !slices.ContainsFunc(events, func(e osvEvent) bool { return e.kind == introduced }) {
		r.fail(r.lineOf("ranges", stated.Type), "a range needs an event `introduced`")
		return nil, false
	}
	return events, true
}

// spansOf walks the events from the oldest version to the newest, as the specification's evaluation does.
func spansOf(events []osvEvent) (spans []changelog.Range) {
	slices.SortFunc(events, func(a, b osvEvent) int { return cmp.Or(compareEvents(a.at, b.at), a.kind-b.kind) })
	isOpen := false
	var idleFix version.Version // it closed nothing, so a span that starts there is empty
	for _, e := range events {
		switch {
		case e.kind == limit:
		case e.kind == introduced && !idleFix.IsZero() && version.Compare(e.at, idleFix) == 0:
			idleFix = version.Version{}
		case e.kind == introduced && !isOpen:
			spans, isOpen = append(spans, changelog.Range{From: changelog.Bound{Version: e.at}}), true
		case e.kind != introduced && isOpen:
			last := &spans[len(spans)-1]
			last.To, last.Fixed, isOpen = changelog.Bound{Version: e.at, Exclusive: e.kind == fixed}, e.kind == fixed, false
		case e.kind == fixed:
			idleFix = e.at
		}
	}
	return spans
}

func compareEvents(a, b version.Version) int {
	if a.IsZero() || b.IsZero() {
		return len(a.String()) - len(b.String())
	}
	return version.Compare(a, b)
}

// belowLimit cuts the spans at the highest limit. The events are sorted.
func belowLimit(spans []changelog.Range, events []osvEvent) []changelog.Range {
	limits := slices.DeleteFunc(slices.Clone(events), func(e osvEvent) bool { return e.kind != limit })
	if len(limits) == 0 || limits[0].at.IsZero() { // "*"
		return spans
	}
	below := changelog.Range{To: changelog.Bound{Version: limits[len(limits)-1].at, Exclusive: true}}
	spans = slices.DeleteFunc(spans, func(span changelog.Range) bool { return !span.From.IsOpen() && !below.Covers(span.From.Version) })
	for i, span := range spans {
		if !below.Contains(span) {
			spans[i].To, spans[i].Fixed = below.To, false
		}
	}
	return spans
}

// endAtLastKnown closes an open range. Where GitHub knows of no fix, it may give the end only as a text such as "< 1.2.0".
func endAtLastKnown(ranges []changelog.Range, known any) {
	text, _ := known.(string)
	operator, end, _ := strings.Cut(text, " ")
	v, ok := version.Parse(end)
	if !ok || operator != "<" && operator != "<=" {
		return
	}
	for i, r := range ranges {
		if r.To.IsOpen() && r.Covers(v) {
			ranges[i].To = changelog.Bound{Version: v, Exclusive: operator == "<"}
		}
	}
}
