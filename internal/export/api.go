package export

import (
	"bytes"
	"fmt"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
	"changesite/internal/links/linked"
)

// API returns the files in the shape of an export. They are pieced together by
// hand, because a change is in many of them and is encoded only once.
func API(p *linked.Product) []linked.File {
	encoded := make(collect.LazyList[[]byte], len(p.Changes))
	write := func(out *bytes.Buffer, releases []releaseJSON, changes []*catalog.Change) {
		fmt.Fprintf(out, `{"schema":%d,"releases":%s,"changes":[`, schema, mustMarshal(releases))
		scratch := &changeJSON{}
		for i, change := range changes {
			if i > 0 {
				out.WriteByte(',')
			}
			out.Write(encoded.Get(change.Index, func() []byte { return mustMarshal(fillChangeJSON(p, scratch, change)) }))
		}
		out.WriteString("]}\n")
	}
	files := []linked.File{{Path: p.URLs.ReleasesJSON(), Make: func(out *bytes.Buffer) error {
		write(out, wholeReleasesJSON(p, p.Releases), nil)
		return nil
	}}}
	for _, release := range p.Releases {
		files = append(files, linked.File{Path: p.URLs.ReleaseJSON(release), Make: func(out *bytes.Buffer) error {
			write(out, wholeReleasesJSON(p, []*changelog.Release{release}), p.ChangesIn(release))
			return nil
		}})
	}
	for _, sig := range p.SIGs {
		for _, slug := range sig.Slugs() {
			files = append(files, linked.File{Path: p.URLs.SIGJSON(slug), Make: func(out *bytes.Buffer) error {
				write(out, releasesJSON(p, releasesOf(sig.Changes)), sig.Changes)
				return nil
			}})
		}
	}
	return append(files, advisoryFiles(p)...)
}

// releasesOf returns the releases that list any of the changes, newest first.
func releasesOf(changes []*catalog.Change) []*changelog.Release {
	var releases []*changelog.Release
	for _, change := range changes {
		for _, member := range change.Members {
			releases = append(releases, member.Release)
		}
	}
	slices.SortFunc(releases, func(a, b *changelog.Release) int { return a.Index - b.Index })
	return slices.Compact(releases)
}

// GoneJSON returns what stands in the place of an API file that has no content any more.
func GoneJSON(url, movedTo string) linked.File {
	gone := map[string]any{"schema": schema, "gone": true, "moved_to": movedTo, "releases": []int{}, "changes": []int{}}
	return linked.Bytes(url, mustMarshal(gone))
}
