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

var builtFromLine = regexp.MustCompile(`(?m)^Built in a checkout of ([0-9a-f]+)\.$`)

// lastBuiltFrom returns the commit that the newest site at or before tip was built from, or "" if that is unknown.
func lastBuiltFrom(ctx context.Context, repo git.Repository, tip string) (string, error) {
	text, err := repo.Output(ctx, "", "rev-list", "--max-count=1", "--grep=^"+subject+"$", "--format=%B", tip, "--")
	if match := builtFromLine.FindStringSubmatch(text); match != nil {
		return match[1], err
	}
	return "", err
}
