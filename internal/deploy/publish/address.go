package publish

import (
	"regexp"
	"strings"

	"changesite/internal/source/git"
)

// domainFile is where GitHub Pages keeps a site's own domain.
const domainFile = "CNAME"

var domainLine = regexp.MustCompile(`^\s*(?:https?://)?([\w-]+(?:\.[\w-]+)+)\.?/?(?:\s|$)`)

// customAddress returns the address that a CNAME file gives, or "".
func customAddress(text string) string {
	if match := domainLine.FindStringSubmatch(text); match != nil {
		return "https://" + strings.ToLower(match[1]) + "/"
	}
	return ""
}

var gitHubRepository = regexp.MustCompile(`(?i)^https://(?:www\.|ssh\.)?github\.com/([\w-]+)/([\w.-]+)$`)

// pagesAddress returns where GitHub Pages serves the repository at one of the
// URLs, or "" if none is on GitHub.
func pagesAddress(urls []string) string {
	for _, url := range urls {
		if match := gitHubRepository.FindStringSubmatch(git.WebAddress(url)); match != nil {
			host := strings.ToLower(match[1]) + ".github.io"
			if strings.EqualFold(match[2], host) {
				return "https://" + host + "/"
			}
			return "https://" + host + "/" + match[2] + "/"
		}
	}
	return ""
}
