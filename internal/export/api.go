package export

import (
	"bytes"
	"fmt"
	"slices"

	"changesite/internal/catalog"
	"changesite/internal/changelog"
	"changesite/internal/collect"
)

// File is a file of the site that is made when it is asked for.
type File struct {
	Path string
	// Make appends the contents to out. Files may be made at the same time.
	Make func(out *bytes.Buffer) error
}

// Bytes returns a file whose contents are known.
func Bytes(path string, data []byte) File {
	return File{path, func(out *bytes.Buffer) error {
		out.Write(data)
		return nil
	}}
}

// API returns the files in the shape of an export. They are pieced together by
// hand, because a change is in many of them and is encoded only once.
func (p *Product) API() []File {
	encoded := make(collect.LazyList[[]byte], len(p.Changes))
	write := func(out *bytes.Buffer, releases []*changelog.Release, changes []*catalog.Change) {
		fmt.Fprintf(out, `{"schema":%d,"releases":%s,"changes":[`, schema, mustMarshal(p.releasesJSON(releases)))
		scratch := &changeJSON{}
		for i, change := range changes {
			if i > 0 {
				out.WriteByte(',')
			}
			out.Write(encoded.Get(change.Index, func() []byte { return mustMarshal(p.fillChangeJSON(scratch, change)) }))
		}
		out.WriteString("]}\n")
	}
	files := []File{{p.URLs.ReleasesJSON(), func(out *bytes.Buffer) error {
		write(out, p.Releases, nil)
		return nil
	}}}
	for _, release := range p.Releases {
		files = append(files, File{p.URLs.ReleaseJSON(release), func(out *bytes.Buffer) error {
			write(out, []*changelog.Release{release}, p.ChangesIn(release))
			return nil
		}})
	}
	for _, sig := range p.SIGs {
		files = append(files, File{p.URLs.SIGJSON(sig.Slug), func(out *bytes.Buffer) error {
			write(out, releasesOf(sig.Changes), sig.Changes)
			return nil
		}})
	}
	return append(files, p.advisoryFiles()...)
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
func GoneJSON(url, movedTo string) File {
	return Bytes(url, mustMarshal(map[string]any{"schema": schema, "gone": true, "moved_to": movedTo, "releases": []int{}, "changes": []int{}}))
}
