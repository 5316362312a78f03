package assemble

import (
	"changesite/internal/format"
	"changesite/internal/format/tag"
	"changesite/internal/source"
)

// surelyNotes is the size above which a file named like a changelog is accepted without parsing it.
const surelyNotes = 64 << 10

// minTagged keeps a guide with one heading such as "Version 2.0" from counting as a changelog.
const minTagged = 2

// HasChangelog reports whether a file that was found for the sources lists a
// release, or has an error that the user must see. If the files are only a
// guess, half of their releases must have tags.
func HasChangelog(sources []Source) bool {
	guessed := map[string]bool{} // the keys of versions
	for _, in := range inputsOf(sources) {
		isGuess := in.from.Finding == source.Guessed
		if in.Extent == format.PartOfRelease {
			continue
		} else if !isGuess && len(in.Text) > surelyNotes {
			return true
		}
		if in.read(&format.Context{}); !isGuess && (len(in.Listings) > 0 || in.Problems.Err() != nil) {
			return true
		}
		for _, listing := range in.Listings {
			guessed[listing.Version.Key()] = true
		}
	}
	listed := len(guessed)
	if listed == 0 {
		return false
	}
	for name := range sources[0].TagDates {
		if _, v, ok := tag.Split(name); ok {
			delete(guessed, v.Key())
		}
	}
	tagged := listed - len(guessed)
	return 2*tagged >= listed && tagged >= min(minTagged, len(sources[0].TagDates))
}
