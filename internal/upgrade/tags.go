package upgrade

import (
	"regexp"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog/version"
)

var versionInTag = regexp.MustCompile(`v?\d+\.\d[^/@]*$`)

// tagsWithoutNotes returns the versions that git has tags for and no source has notes for, newest first.
func tagsWithoutNotes(c *catalog.Catalog) (versions []version.Version) {
	for _, tag := range c.UnlistedTags {
		if v, ok := version.Parse(versionInTag.FindString(tag)); ok {
			versions = append(versions, v)
		}
	}
	return versions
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
