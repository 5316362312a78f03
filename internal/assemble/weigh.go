package assemble

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"changesite/internal/assemble/evidence"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/tag"
	"changesite/internal/source"
)

// Weigh chooses among the files that nobody named. It leaves out translations, and if
// the source is a project that was searched, all that the repository's evidence speaks against.
func (s *Source) Weigh() evidence.Choice {
	originals := evidence.Translations(s.Files)
	all := s.Files
	s.Files = slices.DeleteFunc(slices.Clone(all), func(file source.File) bool { return originals[file.Path].Path != "" })
	var choice evidence.Choice
	if s.Finding == source.Found && len(s.Files) > 0 {
		choice = evidence.Choose(s.Set, s.candidates())
		s.homes = choice.Homes
	}
	var translations []string
	for _, file := range all {
		if original, ok := originals[file.Path]; ok && (s.homes == nil || s.homes[original.Path] != "") {
			translations = append(translations, file.Name)
			skipped := evidence.PassedOver{Name: file.Name, Reason: "it is a translation of " + original.Name}
			choice.PassedOver = append(choice.PassedOver, skipped)
		}
	}
	if len(translations) > 0 {
		notice := diag.Noticef(diag.Position{}, "read the main language only, and skipped %s", diag.Some(translations, filepath.ToSlash))
		choice.Problems = append(choice.Problems, notice.WithHint("To publish a translation, name it as a source."))
	}
	return choice
}

// KeepChosen drops the files that [Source.Weigh] did not choose, and returns their names.
func (s *Source) KeepChosen() (dropped map[string]bool) {
	dropped = map[string]bool{}
	s.Files = slices.DeleteFunc(s.Files, func(file source.File) bool {
		dropped[file.Name] = s.homes != nil && s.homes[file.Path] == ""
		return dropped[file.Name]
	})
	return dropped
}

// KeepUsual undoes the choice, and keeps the files that are where notes usually are.
func (s *Source) KeepUsual() {
	s.homes = nil
	s.Files = slices.DeleteFunc(s.Files, func(file source.File) bool { return file.Spare && strings.Contains(file.Path, "/") })
}

// candidates reads each file once, before it is known whose notes it holds.
func (s *Source) candidates() []evidence.Candidate {
	candidates := make([]evidence.Candidate, len(s.Files))
	context := &format.Context{}
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range s.Files {
		work.Go(func() error {
			in := &input{Document: documentOf(file, s), onDisk: file, from: s}
			in.read(context)
			candidates[i] = in.candidate()
			return nil
		})
	}
	_ = work.Wait() // problems are values on each input
	return candidates
}

func (in *input) candidate() evidence.Candidate {
	c := evidence.Candidate{
		File: in.onDisk, Versions: evidence.Versions{}, Told: evidence.Versions{},
		Empty: len(in.Listings) == 0, Kept: !in.isChangelog() || in.Problems.Err() != nil, Chapters: in.Chapters,
	}
	for _, listing := range in.Listings {
		if c.Versions.Add(listing.Version); len(listing.Notes) > 0 || len(listing.Body.Blocks) > pointerBlocks {
			c.Told.Add(listing.Version)
		}
	}
	if len(c.Told) == 0 { // all its releases are a sentence or two
		c.Told = c.Versions
	}
	return c
}

// pointerBlocks is how many paragraphs it may take to say where a release's notes are.
const pointerBlocks = 1

// minTagged keeps a guide with one heading such as "Version 2.0" from counting as a changelog.
const minTagged = 2

// HasChangelog reports whether a file that was chosen lists a release, or has an error that
// the user must see. If the files are only a guess, half of their releases must have tags.
func (s *Source) HasChangelog() bool {
	if s.Finding != source.Guessed {
		return slices.ContainsFunc(s.Files, func(file source.File) bool {
			return s.homes[file.Path] != "" && documentOf(file, s).Extent != format.PartOfRelease
		})
	}
	guessed := evidence.Versions{}
	for _, c := range s.candidates() {
		maps.Copy(guessed, c.Versions)
	}
	listed := len(guessed)
	for name := range s.TagDates {
		if _, v, ok := tag.Split(name); ok {
			delete(guessed, v.Key())
		}
	}
	tagged := listed - len(guessed)
	return listed > 0 && 2*tagged >= listed && tagged >= min(minTagged, len(s.TagDates))
}
