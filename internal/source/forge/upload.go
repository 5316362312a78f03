package forge

import (
	"regexp"
	"strings"
)

// askForRendered has GitLab send each release as HTML too, for [withProjectUploads].
const askForRendered = "&include_html_description=true"

var projectUploads = regexp.MustCompile(`/-/project/\d+/uploads/`)

// withProjectUploads completes the addresses of the files that were attached to a GitLab release.
// Since 17.2 they work only with the project's number, which only the rendered text has.
func withProjectUploads(markdown, rendered string) string {
	folder := projectUploads.FindString(rendered)
	if folder == "" {
		return markdown
	}
	return strings.NewReplacer("](/uploads/", "]("+folder, `="/uploads/`, `="`+folder).Replace(markdown)
}
