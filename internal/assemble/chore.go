package assemble

import (
	"regexp"
	"slices"

	"changesite/internal/changelog"
	"changesite/internal/format/phrase"
)

var (
	// bump matches dependency updates as bots and Changesets word them.
	bump = regexp.MustCompile(`(?i)^(?:[\w ]{1,12}(?:\([\w-]+\))?: )?(?:` +
		`(?:bump(?:ed|s)?|upgraded?|updated?) \S+(?: requirement)? from \S*\d\S* to \S*\d\S*(?: in \S+| in the \S+ group.*)?|` +
		`bump the \S+ group .*updates?|` +
		`update (?:dependency|module|rust crate) \S+ to \S*\d\S*|update \S+ (?:action|digest|docker tag) to \S*\d\S*|` +
		`update all non-major dependencies|lock file maintenance|pre-commit autoupdate)\.?$`)
	// scopedBump and choreHeading match the same updates in conventional-changelog's output.
	scopedBump   = regexp.MustCompile(`^deps(?:-dev)?: (?:bump|update|upgrade) `)
	choreHeading = regexp.MustCompile(`(?i)^(?:(?:miscellaneous )?chores?|tests|continuous integration|ci)$`)
	housekeeping = regexp.MustCompile(`^(?:chore|ci|build|style|tests?)(?:\([^()]+\))?: `)
)

// markChores marks the notes that pages may collapse. It unmarks an urgent note
// that a format has marked, so that no security fix or required action is hidden.
func markChores(product *changelog.Product) {
	for note := range product.Notes() {
		urgent := note.ActionRequired || len(note.CVEs) > 0 || slices.Contains(note.Kinds, changelog.KindSecurity)
		// Where there are SIGs, people write a note only for what users should know.
		note.Chore = !urgent && (note.Chore || !product.HasSIGs && isChore(note))
	}
}

func isChore(note *changelog.Note) bool {
	return slices.Equal(note.Kinds, []string{changelog.KindDependency}) || phrase.IsBookkeeping(note.Text) ||
		housekeeping.MatchString(note.Text) || bump.MatchString(note.Body.Plain) || scopedBump.MatchString(note.Body.Plain) ||
		choreHeading.MatchString(note.Section.Name())
}
