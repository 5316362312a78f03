package upgrade

import (
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog/version"
	"changesite/internal/format/tag"
)

// tagsWithoutNotes returns the versions that git has tags for and no source has notes for, newest first.
func tagsWithoutNotes(c *catalog.Catalog) (versions []version.Version) {
	for _, name := range c.UnlistedTags {
		if _, v, ok := tag.Split(name); ok {
			versions = append(versions, v)
		}
	}
	return versions
}

// TagsBefore returns, by a release's Index, the tags without notes that lie between it and the next lower release, newest first.
// An upgrade that reaches the release brings their changes too. Late patches of a lower series are left out, as most are backports.
func TagsBefore(c *catalog.Catalog) [][]string {
	before, lower := make([][]string, len(c.Releases)), 0
	for _, v := range tagsWithoutNotes(c) {
		for lower < len(c.Releases) && version.Compare(c.Releases[lower].Version, v) > 0 {
			lower++
		}
		if 0 < lower && lower < len(c.Releases) && (!v.IsPatch() || v.SameSeries(c.Releases[lower-1].Version)) {
			before[lower-1] = append(before[lower-1], v.String())
		}
	}
	return before
}

// newerTags returns the tags without notes that may outdate some advice: the newest of all, and the newest of v's series.
func newerTags(c *catalog.Catalog, v version.Version) (newer []string) {
	tags := tagsWithoutNotes(c)
	if len(tags) > 0 && version.Compare(tags[0], catalog.Latest(c.Releases).Version) > 0 && version.Compare(tags[0], v) > 0 {
		if newer = append(newer, tags[0].String()); tags[0].SameSeries(v) {
			return newer
		}
	}
	if i := slices.IndexFunc(tags, v.SameSeries); i >= 0 && version.Compare(tags[i], v) > 0 {
		newer = append(newer, tags[i].String())
	}
	return newer
}
