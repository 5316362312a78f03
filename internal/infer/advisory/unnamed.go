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
		matched[f.key] = collect.AppendNew(matched[f.key], recordsOf(f, findings, records, ids)...)
	}
	findings = slices.Clone(findings)
	for i, f := range findings {
		if same := matched[f.key]; f.id == "" && len(same) == 1 {
			findings[i].id = same[0]
		}
	}
	return findings
}

// recordsOf returns the ids of the records that may be of the flaw that f fixes.
func recordsOf(f finding, findings []finding, records []facts.Advisory, ids aliases) (same []string) {
	var open []facts.Advisory // fixed in the release, whose notes do not name them
	for _, r := range records {
		if !isFixedIn(r, f.Release) {
			continue
		}
		id := ids.main(r.ID)
		isNamed := slices.ContainsFunc(findings, func(other finding) bool { return other.Release == f.Release && ids.main(other.id) == id })
		if linksTo(r, f.Note) || !isNamed && describes(r, f.title) {
			same = append(same, id)
		} else if !isNamed {
			open = append(open, r)
		}
	}
	hasRival := func(other finding) bool {
		return other.Release == f.Release && other.id == "" && other.Claim == changelog.Fixes && other.key != f.key
	}
	if same != nil || open == nil || slices.ContainsFunc(findings, hasRival) {
		return same
	}
	isOnly := !slices.ContainsFunc(open, func(r facts.Advisory) bool { return ids.main(r.ID) != ids.main(open[0].ID) })
	if i := slices.IndexFunc(open, func(r facts.Advisory) bool { return fitsOnlyNote(r, f, isOnly) }); i >= 0 {
		return []string{ids.main(open[i].ID)}
	}
	return nil
}

// fitsOnlyNote reports whether a record fits the one security note of its release that has no id. A note that
// names no subject fits any record of its kind of flaw. Otherwise the record must be the only one too, and share some words.
func fitsOnlyNote(r facts.Advisory, f finding, isOnlyRecord bool) bool {
	text, stated := f.title, r.Summary+" "+r.Details
	if f.Note != nil {
		text = f.Note.Body.Plain
	}
	words, flaws := tellingWords(text, r.Package.Name), flawsIn(text)
	sharedFlaws := countShared(flaws, flawsIn(stated))
	if len(words) == 0 {
		return sharedFlaws == len(flaws)
	}
	shared := countShared(words, tellingWords(stated, r.Package.Name))
	if len(flaws) > 0 && sharedFlaws == 0 && len(flawsIn(stated)) > 0 {
		return false
	}
	return isOnlyRecord && shared+min(sharedFlaws, 1) >= 2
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
	return shareMostWords(stated, tellingWords(title, r.Package.Name))
}

func shareMostWords(a, b []string) bool {
	shared := countShared(a, b)
	return shared >= 2 && 2*shared > min(len(a), len(b))
}

func countShared(a, b []string) int {
	return len(slices.DeleteFunc(slices.Clone(a), func(word string) bool { return !slices.Contains(b, word) }))
}

// commonWords are in any security note, whatever its flaw.
const commonWords = `the and for from with when that this which could can may not was are has have via allow allows allowed
	fix fixed fixes prevent prevents stop avoid possible potential security vulnerability vulnerable issue bug attack attacker
	release releases version versions contains includes several some important issues vulnerabilities upgrade users should
	now before after also but all use used using see thanks reporting reported cross site remote code path directory service`

// flawWords name a kind of flaw, and not where it is.
var flawWords = strings.Fields("denial dos scripting xss traversal injection execution buffer overflow")

func flawsIn(text string) []string {
	words := english.Words(text)
	return slices.DeleteFunc(slices.Clone(flawWords), func(word string) bool { return !slices.Contains(words, word) })
}

func tellingWords(text, packageName string) (stems []string) {
	common := slices.Concat(strings.Fields(commonWords), flawWords, english.Words(packageName))
	for _, word := range english.Words(text) {
		if len(word) > 2 && english.HasWord(word) && !slices.Contains(common, word) {
			stems = collect.AppendNew(stems, english.Stem(word))
		}
	}
	return stems
}
