package gather

import (
	"context"
	"slices"
	"time"

	"changesite/internal/changelog"
)

// Edited returns when the notes of an undated release were last committed, or the zero time. The release may be nil.
// It fetches a remote's history only if no release of the product has a date.
func (origins Origins) Edited(ctx context.Context, product *changelog.Product, release *changelog.Release) time.Time {
	if release == nil {
		return time.Time{}
	}
	clone, isDated := origins.CloneOf(product), func(r *changelog.Release) bool { return !r.Date.IsZero() }
	if clone == nil || !clone.IsLocal() && slices.ContainsFunc(product.Releases, isDated) {
		return time.Time{}
	}
	edited, _ := clone.LastCommit(ctx, release.File.RepoPath) // the file may have no commit yet
	return edited
}
