package source

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/heading"
	"changesite/internal/format/parser"
	"changesite/internal/format/tag"
	"changesite/internal/source/forge"
	"changesite/internal/source/git"
	"changesite/internal/text/conflict"
	"changesite/internal/text/decode"
)

// loadReleases reads the releases that a project has published on its forge.
func loadReleases(ctx context.Context, spec Spec, options Options) (Set, diag.List) {
	project, err := forge.Locate(spec.Location, os.Getenv)
	if err != nil {
		prefix, _, _ := strings.Cut(spec.Location, ":") // the rest may hold a token
		return Set{}, diag.List{diag.Errorf(diag.Position{File: prefix + ":…"}, "%v", err).
			WithHint("Write %[1]s:owner/name, or %[1]s:https://host/owner/name. A token belongs in the environment.", prefix)}
	}
	name := git.WithoutCredentials(spec.Location)
	if spec.Ref != "" || len(spec.Paths) > 0 {
		return Set{}, diag.List{diag.Errorf(diag.Position{File: name}, "ref and paths do not apply to a forge's releases").
			WithHint("Remove them.")}
	}
	listing, err := listReleases(ctx, project, options)
	if err != nil {
		return Set{}, diag.List{fetchProblem(name, err)}
	}
	set := Set{Repository: project.URL(), Forge: project.Forge, Fetched: true}
	problems := set.addReleases(name, listing.Releases())
	return set, problems
}

// listReleases asks the forge, and keeps its answer for the next build. The cache only ever holds a whole listing.
func listReleases(ctx context.Context, project forge.Project, options Options) (forge.Listing, error) {
	cache, err := openCache(ctx, strings.ReplaceAll(project.PageURL(1), "?", "/"), options)
	if err != nil {
		return forge.Listing{}, err
	}
	defer cache.close()
	file := filepath.Join(cache.dir, "releases.json")
	var last forge.Listing
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &last) != nil {
		last = forge.Listing{} // a damaged cache is as good as none
	}
	if options.Offline && len(last.Pages) == 0 {
		return last, errNotCached
	} else if options.Offline {
		return last, nil
	}
	listing, err := forge.NewClient(project, os.Getenv).List(ctx, last)
	if err != nil {
		return listing, err
	}
	data, err := json.Marshal(listing)
	if err = cmp.Or(err, os.WriteFile(file, data, 0o600)); err != nil {
		return listing, unusableCache(err)
	}
	return listing, nil
}

// readSavedReleases turns each file that was saved from a releases API into the documents of its releases.
func (s *Set) readSavedReleases() (problems diag.List) {
	s.Files = slices.DeleteFunc(s.Files, func(file File) bool {
		if !isJSON(file.Path) || isKrel(file.Text) || !forge.IsListing(file.Text) {
			return false
		}
		releases, err := forge.Decode(file.Text)
		if err != nil {
			at := diag.Position{File: file.Name}
			if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
				at.Line = 1 + strings.Count(file.Text[:min(int(syntax.Offset), len(file.Text))], "\n")
			}
			problems = append(problems, diag.Errorf(at, "this is not a complete list of releases: %v", err).WithHint(saveAgain))
			return true
		}
		if slices.Contains([]int{20, 30, 50, 100}, len(releases)) {
			problems = append(problems, diag.Noticef(diag.Position{File: file.Name},
				"%d releases are just one page of an API, so older ones may be missing", len(releases)).WithHint(saveAgain))
		}
		s.takeRepository(releases)
		problems = append(problems, s.addReleases(file.Name, forge.Listing{Pages: []forge.Page{{Releases: releases}}}.Releases())...)
		return true
	})
	return problems
}

const saveAgain = "Save all its pages, as `gh api --paginate repos/OWNER/NAME/releases` does."

// takeRepository takes the repository's address from saved releases, if the source has no other notes.
func (s *Set) takeRepository(releases []forge.Release) {
	for _, r := range releases {
		if link, ok := changelog.ParseForgeLink(r.URL); ok && len(s.Files) == 1 {
			*s = Set{Files: s.Files, Local: s.Local, Repository: link.Repository, Forge: link.Forge, Fetched: true}
			return
		}
	}
}

// addReleases adds a document for each published release that has a version.
func (s *Set) addReleases(name string, releases []forge.Release) (problems diag.List) {
	at := diag.Position{File: name}
	releases = slices.DeleteFunc(releases, func(r forge.Release) bool { return r.Draft })
	families, others := tag.Group(releases, func(r forge.Release) string { return r.Tag }, path.Base(s.Repository))
	if len(others) > 0 {
		tags := diag.Some(others, func(r forge.Release) string { return r.Tag })
		problems = append(problems, diag.Noticef(at, "skipped the releases whose tags name no version: %s", tags))
	}
	if len(families) == 0 {
		problems = append(problems, diag.Errorf(at, "no release with a version is published there").
			WithHint("Publish one, or make the notes from the repository's tags with commits:PATH."))
	}
	for _, family := range families {
		for _, member := range family.Members {
			doc, err := releaseDocument(name, family.Package, member)
			if err != nil {
				problems = append(problems, asProblem(name, err))
			}
			s.Documents, problems = append(s.Documents, doc), append(problems, conflict.Find(doc.File.Name, doc.Text)...)
		}
	}
	return problems
}

func releaseDocument(source, pkg string, member tag.Versioned[forge.Release]) (format.Document, error) {
	r := member.Item
	head := format.Head{Version: member.Version, Link: r.URL, Package: pkg, Tag: r.Tag}
	if r.Prerelease {
		head.Version = head.Version.AsPrerelease()
	}
	if year, month, day := r.Date.Date(); !r.Date.IsZero() {
		head.Date = time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
	}
	if h, isVersion := heading.Read(r.Name); r.Name != r.Tag && (!isVersion || h.SaysMore()) {
		head.Title = strings.Join(strings.Fields(r.Name), " ")
	}
	file := &changelog.File{Name: source + " (" + r.Tag + ")"}
	text, _, err := decode.Text(file.Name, []byte(r.Body)) // JSON is always UTF-8
	return format.Document{
		File: file, Text: text, Read: parser.Read, Head: head,
		Standing: format.Standing{Authority: format.ReleasePage, FillsGaps: true}, Extent: format.OneRelease,
	}, err
}
