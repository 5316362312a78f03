package source

import (
	"context"
	"strings"
	"time"
)

// IsLocal reports whether the commits can be read with no fetch.
func (c *Clone) IsLocal() bool { return c.checkout != "" }

// LastCommit returns when a file of the repository was last committed. Without a
// path, or for a remote, whose trees are not fetched, it is the time of the commit that was read.
func (c *Clone) LastCommit(ctx context.Context, path string) (time.Time, error) {
	repo, head, err := c.Commits(ctx)
	if err != nil {
		return time.Time{}, err
	}
	args := []string{"--literal-pathspecs", "log", "-1", "--no-show-signature", "--format=%cI", head, "--"}
	if c.IsLocal() && path != "" {
		args = append(args, path)
	}
	stamp, err := repo.Output(ctx, "", args...)
	if err != nil {
		return time.Time{}, err
	}
	return time.Parse(time.RFC3339, strings.TrimSpace(stamp))
}
