package advisory

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/facts"
	"changesite/internal/text/english"
)

// withRecordIDs gives a security fix that has no id the id of its record, so that one flaw counts once.
// Notes often come out before the id does. A wrong match would hide a flaw, so a doubt leaves the two apart.
func withRecordIDs(findings []finding, records []facts.Advisory, ids aliases) []finding {
	if len(records) == 0 {
		return findings
	}
	matched := map[any][]string{}
	for _, f := range findings {
		if f.id != "" || f.Claim != changelog.Fixes || ids.namedBy(f.Note) != "" {
			continue
		}
		for _, r := range records {
			id := ids.main(r.ID)
			isNamedHere := func(other finding) bool { return other.Release == f.Release && ids.main(other.id) == id }
			if isFixedIn(r, f.Release) && (linksTo(r, f.Note) || !slices.ContainsFunc(findings, isNamedHere) && describes(r, f.title)) {
				matched[f.key] = collect.AppendNew(matched[f.key], id)
			}
		}
	}
	findings = slices.Clone(findings)
	for i, f := range findings {
		if same := matched[f.key]; f.id == "" && len(same) == 1 {
			findings[i].id = same[0]
		}
	}
	return findings
}

func isFixedIn(r facts.Advisory, release *changelog.Release) bool {
	return r.Withdrawn.IsZero() && slices.ContainsFunc(r.Affected, func(span changelog.Range) bool {
		return span.Fixed && version.Compare(span.To.Version, release.Version) == 0
	})
}

// linksTo reports whether a record links to a PR or a commit of a note, which may be nil.
func linksTo(r facts.Advisory, note *changelog.Note) bool {
	return note != nil && slices.ContainsFunc(r.Links, func(link string) bool {
		isPR := func(pr changelog.Reference) bool {
			number := strconv.Itoa(pr.Number)
			return strings.HasSuffix(link, "/pull/"+number) || strings.HasSuffix(link, "/merge_requests/"+number)
		}
		isCommit := func(commit changelog.Reference) bool { return strings.Contains(link, "/commit/"+commit.Hash) }
		return slices.ContainsFunc(note.PRs, isPR) || slices.ContainsFunc(note.Commits, isCommit)
	})
}

// describes reports whether a record's title and a note's share most of the words of the shorter one.
// The kind of flaw is not enough: one release may fix a path traversal in two places.
func describes(r facts.Advisory, title string) bool {
	stated := tellingWords(cmp.Or(r.Summary, english.Excerpt(r.Details, 2*maxSummary)), r.Package.Name)
	noted := tellingWords(title, r.Package.Name)
	shorter := min(len(stated), len(noted))
	shared := len(slices.DeleteFunc(noted, func(word string) bool { return !slices.Contains(stated, word) }))
	return shared >= 2 && 2*shared > shorter
}

// commonWords are in any security note, whatever its flaw.
const commonWords = `the and for from with when that this which could can may not was are has have via allow allows allowed
	fix fixed fixes prevent prevents stop avoid possible potential security vulnerability vulnerable issue bug attack attacker
	denial service dos cross site scripting xss path directory traversal injection remote code execution buffer overflow`

func tellingWords(text, packageName string) (stems []string) {
	common := slices.Concat(strings.Fields(commonWords), english.Words(packageName))
	for _, word := range english.Words(text) {
		if len(word) > 2 && english.HasWord(word) && !slices.Contains(common, word) {
			stems = collect.AppendNew(stems, english.Stem(word))
		}
	}
	return stems
}
