package changelog

import (
	"strings"
	"time"
)

// Record is the entry of an advisory in a database, such as GitHub's.
type Record struct {
	Origin
	ID        string
	Advisory  string // the id of the advisory that it is about, which may be an alias of its own
	URL       string // where readers can see it, or "" if that is unknown
	Publisher string
	Details   string // Markdown
	Affected  []Range
	Modified  time.Time
	Withdrawn time.Time
}

// Level is a severity on one scale, whatever its word.
type Level uint8

// The levels.
const (
	Unrated Level = iota
	Low
	Medium
	High
	Critical
)

// LevelOf returns the level of a word such as "High" or "MODERATE".
func LevelOf(severity string) Level {
	switch strings.ToLower(severity) {
	case "low", "negligible":
		return Low
	case "medium", "moderate":
		return Medium
	case "high", "important":
		return High
	case "critical":
		return Critical
	}
	return Unrated
}

// AdvisoryAddress returns where an id is published, or "" for the id of an unknown database.
func AdvisoryAddress(id string) string {
	switch database, _, _ := strings.Cut(id, "-"); database {
	case "CVE":
		return "https://www.cve.org/CVERecord?id=" + id
	case "GHSA":
		return "https://github.com/advisories/" + id
	case "BIT", "CURL", "GO", "GSD", "HSEC", "MAL", "OSV", "PSF", "PYSEC", "RSEC", "RUSTSEC":
		return "https://osv.dev/vulnerability/" + id
	}
	return ""
}
