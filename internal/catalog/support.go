package catalog

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog/version"
	"changesite/internal/diag"
	"changesite/internal/facts"
)

// Support is what is stated about the support of one series, or of all in a major version.
type Support struct {
	facts.Support
	Name string // the cycle, spelled as the product's series are: "v1.27" or "v20"
}

// SpansSeries reports whether it is about a whole major version.
func (s *Support) SpansSeries() bool { return s.Cycle.Depth() == 1 }

// Label returns the cycle's name for a sentence: "v1.27" or "v20.x".
func (s *Support) Label() string {
	if s.SpansSeries() {
		return s.Name + ".x"
	}
	return s.Name
}

// Day returns the last day of support as pages and JSON give it, or "".
func (s *Support) Day() string {
	if s.Until.IsZero() {
		return ""
	}
	return s.Until.Format(time.DateOnly)
}

// HasEnded reports whether support is over at a moment. The last day counts in full, in UTC.
func (s *Support) HasEnded(at time.Time) bool {
	return s.Ended || !s.Until.IsZero() && !at.Before(s.Until.AddDate(0, 0, 1))
}

// SupportOf returns the support of a version, or nil if none is stated.
func (c *Catalog) SupportOf(v version.Version) *Support {
	if i := slices.IndexFunc(c.Support, func(s *Support) bool { return v.IsIn(s.Cycle) }); i >= 0 {
		return c.Support[i]
	}
	return nil
}

// indexSupport orders the statements so that the first to cover a version is the one that counts.
func (c *Catalog) indexSupport() {
	stated := slices.Clone(c.Facts.Support)
	slices.SortStableFunc(stated, func(a, b facts.Support) int { return cmp.Compare(supportRank(b), supportRank(a)) })
	for _, s := range stated {
		support := &Support{Support: s, Name: c.cycleName(s.Cycle)}
		if i := slices.IndexFunc(c.Support, support.isWithin); i >= 0 {
			c.overrule(support, c.Support[i])
		} else {
			c.Support = append(c.Support, support)
		}
	}
}

func (s *Support) isWithin(other *Support) bool {
	return s.Cycle.Depth() >= other.Cycle.Depth() && s.Cycle.IsIn(other.Cycle)
}

// overrule keeps what only the lesser statement knows, and reports a file that the site does not follow.
func (c *Catalog) overrule(lesser, kept *Support) {
	if lesser.Name == kept.Name {
		kept.Released = cmp.Or(kept.Released, lesser.Released)
	}
	if !lesser.Configured && lesser.end() != kept.end() {
		c.Disagreements = append(c.Disagreements, diag.Noticef(kept.Origin.Position(),
			"the end of support for %s is %s here, but %s at %s", lesser.Label(), kept.end(), lesser.end(), lesser.Origin.Position()).
			WithHint("The site shows the first. Correct the one that is wrong."))
	}
}

// supportRank puts the config first, then a date for one product before a date for all, and then the narrower cycle.
func supportRank(s facts.Support) int {
	const deepest = 100
	rank := s.Cycle.Depth()
	if s.Configured {
		rank += deepest
	}
	if s.Configured && s.Package.Name != "" {
		rank += deepest
	}
	return rank
}

func (s *Support) end() string {
	if s.Ended {
		return "past"
	}
	return cmp.Or(s.Day(), "not set")
}

func (c *Catalog) cycleName(cycle version.Version) string {
	like := c.SeriesOf(Latest(c.Releases))
	if i := slices.IndexFunc(c.Series, func(s *Series) bool { return s.Releases[0].Version.IsIn(cycle) }); i >= 0 {
		if like = c.Series[i]; cycle.Depth() == 2 {
			return like.Name
		}
	}
	return version.SpelledLike(like.Name, strings.TrimLeft(cycle.String(), "vV"))
}
