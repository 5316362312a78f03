// Package review tells what a change to a project does to its notes, and warns of
// likely mistakes. It judges only what changed, so old history never fails a pull request.
package review

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/diag"
	"changesite/internal/links/linked"
	"changesite/internal/links/manifest"
	"changesite/internal/text/markdown"
)

// Site is a project's notes at one moment.
type Site struct {
	Products []*linked.Product // the default one first
	Manifest *manifest.Manifest
	Problems diag.List // from reading them
}

// Input is what a review compares. Head's manifest must have been built on Base's.
type Input struct {
	Base, Head Site
	LaterTags  []string // those of what was released after the base
	Today      time.Time
}

// Note is a note with its product. The zero Note stands for none.
type Note struct {
	*changelog.Note
	Product *linked.Product
}

// Edit is a note that was reworded or moved.
type Edit struct{ Before, After Note }

// Moved reports whether the note is now in another release.
func (e Edit) Moved() bool { return moved(e.Before.Note, e.After.Note) }

func moved(before, after *changelog.Note) bool {
	return before.Release.Version.Key() != after.Release.Version.Key()
}

// Reworded reports whether the note's text differs in more than white space.
func (e Edit) Reworded() bool {
	return !slices.Equal(strings.Fields(e.Before.Text), strings.Fields(e.After.Text))
}

// Review is what a change does to the notes.
type Review struct {
	Added, Removed []Note
	Changed        []Edit
	EndedLinks     []string // the site's URLs that would lead to no content
	Next           []NextVersion
	Problems       diag.List // those that the base does not have
	OldProblems    int       // how many others there are

	severalProducts bool
}

// reviewer makes a Review.
type reviewer struct {
	Input
	*Review
	before map[*changelog.Note]Note // what each note of the head was in the base
	pages  map[string][]Note        // the head's notes, by their release's URL
}

// Of compares the head with the base.
func Of(in Input) *Review {
	r := reviewer{Input: in, Review: &Review{severalProducts: len(in.Head.Products) > 1}}
	r.before, r.pages = map[*changelog.Note]Note{}, map[string][]Note{}
	r.matchNotes()
	r.findEndedLinks()
	r.keepNewProblems()
	for _, product := range in.Head.Products {
		if r.touches(product) || len(in.Head.Products) == 1 {
			r.Next = append(r.Next, nextVersions(product)...)
		}
		r.judge(product)
	}
	r.checkRemovals()
	return r.Review
}

// WithoutBase returns the review of a site that is compared with nothing.
func WithoutBase(site Site) *Review {
	r := &Review{Problems: site.Problems, severalProducts: len(site.Products) > 1}
	for _, product := range site.Products {
		r.Next = append(r.Next, nextVersions(product)...)
	}
	return r
}

// OfFirstNotes returns the review of a change whose base has no notes that can be read, as when it adds the
// first changelog or mends a broken one. Nothing tells new notes from old history then, so none is judged.
func OfFirstNotes(head Site, ref string, unread error) *Review {
	r := WithoutBase(head)
	reason, _, _ := strings.Cut(unread.Error(), "\n")
	r.OldProblems, r.Problems = len(head.Problems), diag.List{
		diag.Noticef(diag.Position{}, "every note counts as added, as those of %s cannot be read: %s", ref, reason).
			WithHint("To list this changelog's problems, run `changesite check` without --base."),
	}
	for _, product := range head.Products {
		for note := range product.Notes() {
			r.Added = append(r.Added, Note{note, product})
		}
	}
	return r
}

func (r reviewer) touches(product *linked.Product) bool {
	isOwn := func(n Note) bool { return n.Product.Name == product.Name }
	return slices.ContainsFunc(r.Added, isOwn) || slices.ContainsFunc(r.Removed, isOwn) ||
		slices.ContainsFunc(r.Changed, func(e Edit) bool { return isOwn(e.After) })
}

func (r reviewer) findEndedLinks() {
	for _, url := range r.Head.Manifest.Dropped {
		// The pages of what is unreleased come and go, and their notes' links lead on to their release.
		if strings.HasSuffix(url, "/") && r.Base.Manifest.HasContent(url) && !strings.Contains(strings.ToLower(url), "/unreleased/") {
			r.EndedLinks = append(r.EndedLinks, url)
		}
	}
	for _, note := range r.Removed {
		url := note.Product.URLs.Note(note.Note)
		if page, _, _ := strings.Cut(url, "#"); r.Head.Manifest.HasContent(page) && !r.leadsOn(note) {
			r.EndedLinks = append(r.EndedLinks, url)
		}
	}
}

// keepNewProblems leaves out the head's problems that the base has too.
func (r reviewer) keepNewProblems() {
	// An edit moves the lines below it, or the whole file, so only the words count.
	key := func(p diag.Problem) string { return lineNumber.ReplaceAllString(p.Message, "") }
	old := map[string]int{}
	for _, problem := range r.Base.Problems {
		old[key(problem)]++
	}
	// Notes are added at the top, so of several like problems the last ones are the old.
	for _, severity := range []diag.Severity{diag.Warning, diag.Notice} {
		for _, problem := range slices.Backward(r.Head.Problems.Of(severity)) {
			if old[key(problem)]--; old[key(problem)] >= 0 {
				r.OldProblems++
			} else {
				r.Problems = append(r.Problems, problem)
			}
		}
	}
}

var lineNumber = regexp.MustCompile(`(:|\blines? )\d+`)

func (r reviewer) warn(at changelog.Origin, hint, format string, args ...any) {
	r.Problems = append(r.Problems, diag.Warningf(at.Position(), format, args...).WithHint("%s", hint))
}

// RequireNote adds an error if the change adds no note. It points to where the product's newest notes are.
func (r *Review) RequireNote(product *linked.Product) {
	// A line added to a note counts if it cites a PR of its own.
	extended := func(e Edit) bool {
		numbers := func(n Note) int { return len(n.Body.Refs(markdown.RefNumber)) + len(n.PRs) }
		lines := func(n Note) int { return strings.Count(n.Body.Plain, "\n") }
		return numbers(e.After) > numbers(e.Before) && lines(e.After) > lines(e.Before) && !e.Moved()
	}
	if slices.ContainsFunc(r.Added, func(n Note) bool { return !isBlank(n.Note) }) || slices.ContainsFunc(r.Changed, extended) {
		return
	}
	at := product.Releases[0].Position()
	r.Problems = append(r.Problems, diag.Errorf(at, "this change adds no note, and --require-note asks for one").
		WithHint("Say what changes for users. If nothing does, the label skip-changelog turns this off in `init`'s workflow."))
}

// TakesBack reports whether the base has notes or releases that the head lacks, as it does if it is ahead of the head.
func (r *Review) TakesBack() bool {
	return len(r.Removed) > 0 || slices.ContainsFunc(r.Changed, func(e Edit) bool { return e.Moved() && e.Before.Release.IsPublished() })
}
