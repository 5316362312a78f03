package output

import (
	"slices"

	"changesite/internal/diag"
	"changesite/internal/links/manifest"
)

// IsEdited reports whether held, which the file at path holds now, is known to
// differ from what the build wrote. The manifest never counts: the next build
// reads it, so an edit to it is not lost.
func (r Record) IsEdited(path string, held []byte) bool {
	written := r[fold(path)].checksum
	return written != "" && written != checksum(held) && path != manifest.FileName
}

// RefuseEdits fails if there are edited files, which the next site would
// replace or remove. site names their folder or branch.
func RefuseEdits(site string, edited []string) error {
	if len(edited) == 0 {
		return nil
	}
	names := diag.Some(slices.Sorted(slices.Values(edited)), diag.Printable)
	return diag.Errorf(diag.Position{File: site}, "this build would overwrite edits made by hand to %s", names).
		WithHint("Make the change in the changelog, the config or a theme. Then delete the edited files, or add --discard-edits.")
}
