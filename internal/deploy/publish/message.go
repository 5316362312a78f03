package publish

import (
	"context"
	"fmt"
	"regexp"

	"changesite/internal/deploy/output"
	"changesite/internal/source/git"
)

// subject marks the commits that Publish makes.
const subject = "Update the release notes"

// message holds nothing from a changelog, where a "Fixes #1" would close an issue.
func message(files output.Stats, builtFrom string) string {
	text := fmt.Sprintf("%s\n\nFiles: %d written, %d removed.\n", subject, files.Written, files.Removed)
	if builtFrom != "" {
		text += "Built in a checkout of " + builtFrom + ".\n"
	}
	return text
}

// publication is what the message of a commit by Publish records. A field is "" if it is unknown.
type publication struct {
	builtFrom string // the commit that was checked out
}

var builtFromLine = regexp.MustCompile(`(?m)^Built in a checkout of ([0-9a-f]+)\.$`)

// lastPublication reads the newest commit by Publish that tip leads to.
func lastPublication(ctx context.Context, repo git.Repository, tip string) (publication, error) {
	text, err := repo.Output(ctx, "", "rev-list", "--max-count=1", "--grep=^"+subject+"$", "--format=%B", tip, "--")
	var last publication
	if match := builtFromLine.FindStringSubmatch(text); match != nil {
		last.builtFrom = match[1]
	}
	return last, err
}
