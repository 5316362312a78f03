package changelog

import (
	"slices"
	"strconv"
	"strings"

	"changesite/internal/changelog/version"
)

// Advisory is a vulnerability, with the versions that it affects and those that fix it.
type Advisory struct {
	Index int // its place among the product's advisories
	// ID is a CVE, or else a GHSA, or else the id of a record. It is empty for a security note that names none.
	ID      string
	Aliases []string
	Title   string // plain text

	// These are empty where no source states them.
	Severity   string // "High"
	Score      float64
	Vector     string // of CVSS
	Components []string
	Affected   []Range

	// Fixed has the first fix of each series, newest first. A final release
	// stands for its pre-releases, and a fix that was reverted is left out.
	Fixed []Fix
	// Statements has every mention of it in the changelogs, from the newest release to the oldest.
	Statements []Statement
	// Source is its main record, or else the most detailed statement.
	Source Statement
	// Withdrawn is the statement that it was a mistake, or nil. It then has no affected or fixed versions.
	Withdrawn *Statement

	// Records outrank the notes. The main one is first.
	Records []*Record
	// Noted is the advisory as the notes alone give it, if it has both notes and records.
	Noted *Advisory
	// VersionsStated is set if Affected is the records'.
	VersionsStated bool
	// Incomplete is set if the records may mean more versions than Affected has, as when they name only commits.
	Incomplete bool
	// MayStartEarlier is set if the records are silent on the versions below Affected, as those are another Go module.
	MayStartEarlier bool
	// Disagreements has a sentence for each thing on which its sources differ.
	Disagreements []string
}

// IDs returns its id and its aliases, or nothing if it has no id.
func (a *Advisory) IDs() []string {
	if a.ID == "" {
		return nil
	}
	return append([]string{a.ID}, a.Aliases...)
}

// IsStated reports whether a record gives the advisory, rather than the notes alone.
func (a *Advisory) IsStated() bool { return len(a.Records) > 0 }

// Lists reports whether a version is among the affected ones.
func (a *Advisory) Lists(v version.Version) bool {
	return slices.ContainsFunc(a.Affected, func(r Range) bool { return r.Covers(v) })
}

// Level returns its severity.
func (a *Advisory) Level() Level { return LevelOf(a.Severity) }

// TitleAfterID returns the title for a place where the id stands just before it.
func (a *Advisory) TitleAfterID() string { return strings.TrimPrefix(a.Title, a.ID+" ") }

// Reverted returns the statements that take its fix back for the rest of a series, newest first.
func (a *Advisory) Reverted() []Statement {
	var reverts []Statement
	var last *Release
	for _, s := range a.Statements {
		if s.Claim == Mentions || last != nil && last.Version.SameSeries(s.Release.Version) {
			continue
		}
		if last = s.Release; s.Claim == RevertsFix {
			reverts = append(reverts, s)
		}
	}
	return reverts
}

// Rating returns severity and score as far as they are known: "High (7.2)".
func (a *Advisory) Rating() string {
	if a.Score == 0 {
		return a.Severity
	}
	score := strconv.FormatFloat(a.Score, 'f', 1, 64)
	if a.Severity == "" {
		return score
	}
	return a.Severity + " (" + score + ")"
}

// Statement is a place where a release mentions an advisory: a note, or else a section.
// As the source of an advisory, of a fix or of a withdrawal, it may instead have only a Record.
type Statement struct {
	Release *Release
	Section *Section
	Note    *Note
	Claim   Claim
	Record  *Record
}

// Origin returns where the statement stands.
func (s Statement) Origin() Origin {
	switch {
	case s.Record != nil:
		return s.Record.Origin
	case s.Note != nil:
		return s.Note.Origin
	}
	return s.Section.Origin
}

// Claim is what a statement says that its release does about an advisory.
type Claim uint8

// The claims.
const (
	Mentions Claim = iota
	Fixes
	RevertsFix
)

// Fix is a version that fixes an advisory.
type Fix struct {
	Version version.Version
	Release *Release // nil if the changelogs lack it
	Source  Statement
}

// Range is versions that an advisory calls affected.
type Range struct {
	Text      string // as written, without the component: "<= v1.21.?"
	Component string
	From, To  Bound
	Fixed     bool // a record says that To has the fix
}

// Bound is one end of a range. The zero Bound leaves that end open.
type Bound struct {
	Version   version.Version
	Series    bool // it stands for the whole series of Version
	Exclusive bool
}

// IsOpen reports whether the bound sets no limit.
func (b Bound) IsOpen() bool { return b.Version.IsZero() }

// Covers reports whether v lies in the range.
func (r Range) Covers(v version.Version) bool { return r.From.admits(v, 1) && r.To.admits(v, -1) }

// Contains reports whether all of other lies in the range. No bound of either may stand for a series.
func (r Range) Contains(other Range) bool {
	return r.From.reaches(other.From, 1) && r.To.reaches(other.To, -1)
}

// reaches reports whether b admits all that another bound on the same side does.
func (b Bound) reaches(other Bound, side int) bool {
	if b.IsOpen() || other.IsOpen() {
		return b.IsOpen()
	}
	return b.admits(other.Version, side) || other.Exclusive && version.Compare(b.Version, other.Version) == 0
}

// admits reports whether v is at the bound, or on the given side of it.
func (b Bound) admits(v version.Version, side int) bool {
	if b.IsOpen() {
		return true
	}
	order := version.Compare(v, b.Version)
	if order == 0 || v.IsEditionOf(b.Version) || isBuildOf(v, b.Version) || b.Series && v.SameSeries(b.Version) {
		return !b.Exclusive
	}
	return order*side > 0
}

// isBuildOf reports whether v is plain with a build, as 1.2.0+37 is 1.2.0.
func isBuildOf(v, plain version.Version) bool {
	return v.SameBase(plain) && version.Compare(v.WithoutBuild(), plain) == 0
}

// IsCVE reports whether an advisory's id is a CVE.
func IsCVE(id string) bool { return strings.HasPrefix(id, "CVE-") }
