package source

import (
	"context"
	"strings"

	"changesite/internal/format/tag"
	"changesite/internal/source/git"
)

// originOf returns the web address of a checkout's origin, and the branch or tag
// that it is on. Either may be missing, which git reports as a failure.
func originOf(ctx context.Context, repo git.Repository) (address, ref string) {
	if branch, _ := repo.Line(ctx, "symbolic-ref", "--quiet", "HEAD"); branch != "" {
		return repo.OriginAddress(ctx), strings.TrimPrefix(branch, "refs/heads/")
	}
	tags, _ := repo.Output(ctx, "", "tag", "--no-column", "--points-at", "HEAD")
	return repo.OriginAddress(ctx), lastingTag(strings.Fields(tags))
}

// lastingTag returns the tag with the fullest version, or "". One such as
// "latest" or "v2" moves on, and links to lines would then lead astray.
func lastingTag(names []string) (best string) {
	depth := 1
	for _, name := range names {
		if _, v, ok := tag.Split(name); ok && v.Depth() > depth {
			best, depth = name, v.Depth()
		}
	}
	return best
}
