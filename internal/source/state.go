package source

import (
	"context"
	"os"

	"changesite/internal/format/fragments"
	"changesite/internal/source/git"
)

// State describes what no file that a build has read can tell of: the tags and the commit of
// the checkout around a local source, and which tools for fragments it uses. If the result
// changes, so may the site.
func State(ctx context.Context, location string) (state []string) {
	_, location = cutPrefix(location)
	dir := realPath(location)
	if dir == "" {
		return nil
	}
	if top, _, ok := findCheckout(dir); ok {
		refs, _ := git.Repository{Dir: top, Offline: true}.Output(ctx, "", "show-ref", "--head", "--tags") // it fails if there are none
		state = append(state, refs)
	}
	return append(state, fragments.Marks(os.DirFS(dir))...)
}
