package git

import (
	"context"
	"strings"
	"time"
)

// Commit is a commit without its tree.
type Commit struct {
	Hash          string
	Parents       []string
	Author, Email string
	Message       string
}

// Tag is a tag of a commit.
type Tag struct {
	Name, Commit string
	Date         time.Time // as [Repository.TagDates] gives it
}

// IsShallow reports whether the repository is a shallow clone.
func (r Repository) IsShallow(ctx context.Context) (bool, error) {
	answer, err := r.Line(ctx, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}

// Tags returns the tags that lead to commits, ordered by name.
func (r Repository) Tags(ctx context.Context) ([]Tag, error) {
	listing, err := r.Output(ctx, "", "for-each-ref", "--format=%(refname:strip=2) %(creatordate:iso-strict)", "refs/tags")
	if err != nil {
		return nil, err
	}
	var all, tags []Tag
	var names strings.Builder
	for line := range strings.Lines(listing) {
		name, written, _ := strings.Cut(strings.TrimSpace(line), " ")
		date, _ := time.Parse(time.RFC3339, written) // the oldest tags have none
		all = append(all, Tag{Name: name, Date: date})
		names.WriteString("refs/tags/" + name + "^{}\n") // a tag may be of another tag
	}
	targets, err := r.Output(ctx, names.String(), "cat-file", "--batch-check=%(objecttype) %(objectname)")
	for line := range strings.Lines(targets) {
		if hash, ok := strings.CutPrefix(strings.TrimSpace(line), "commit "); ok {
			tags = append(tags, Tag{Name: all[0].Name, Commit: hash, Date: all[0].Date})
		}
		all = all[1:]
	}
	return tags, err
}

// Log returns the commits that tips lead to.
func (r Repository) Log(ctx context.Context, tips []string) ([]Commit, error) {
	var commits []Commit
	err := r.Records(ctx, tips, func(record string) {
		if f := strings.SplitN(strings.TrimLeft(record, "\n"), "\n", 4); len(f) == 4 {
			hashes := strings.Fields(f[0])[1:] // "commit HASH PARENT..."
			commits = append(commits, Commit{Hash: hashes[0], Parents: hashes[1:], Author: f[1], Email: f[2], Message: f[3]})
		}
	}, "rev-list", "--stdin", "--parents", "--encoding=UTF-8", "--format=%an%n%ae%n%B%x00")
	return commits, err
}

// EachChangedFile calls visit with every file that each of the commits adds,
// changes or deletes. A merge changes none.
func (r Repository) EachChangedFile(ctx context.Context, commits []string, visit func(commit, file string)) error {
	var commit string
	isPath := false
	// The records are a commit's hash, and then for each file a line that starts with ":" and its path.
	return r.Records(ctx, commits, func(record string) {
		switch {
		case isPath:
			visit(commit, record)
			isPath = false
		case strings.HasPrefix(record, ":"):
			isPath = true
		default:
			commit = record
		}
	}, "diff-tree", "--stdin", "--root", "-r", "-z", "--no-renames")
}
