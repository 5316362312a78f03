package changelog

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// rawFolder is what follows a repository's address in that of a file's bare content, before the ref.
func (f Forge) rawFolder() string {
	if f == GitLab {
		return "-/raw"
	}
	return "raw"
}

// Raw returns the address of the content of a file at a ref, which may be "".
func (r Repository) Raw(ref, name string) string {
	escaped := (&url.URL{Path: path.Join(cmp.Or(ref, r.Ref, "HEAD"), path.Clean("/"+name))}).EscapedPath()
	return r.page(r.Forge.rawFolder(), escaped)
}

var (
	filePage = regexp.MustCompile(`^(https://github\.com/[^/]+/[^/]+|https://[^?#]+/-)/blob/`)
	upload   = regexp.MustCompile(`^/(?:(-/project/\d+/)?uploads/[[:xdigit:]]{32}/|attachments/[[:xdigit:]-]{36}$)`)
)

// RawAddress turns the address of a file's page on a forge into that of its content, as the forge does for a picture.
func RawAddress(address string) string { return filePage.ReplaceAllString(address, "$1/raw/") }

// Upload returns the whole address of a file that was attached in GitLab's or Gitea's editor, or "" for any other link.
func (r Repository) Upload(link string) string {
	if !strings.HasPrefix(link, "/") {
		return ""
	}
	parts := upload.FindStringSubmatch(link)
	switch {
	case parts == nil || r.URL == "":
		return ""
	case parts[1] != "":
		return r.host() + link
	}
	return r.URL + link
}

// host returns the forge's own address, or "".
func (r Repository) host() string {
	u, err := url.Parse(r.URL)
	if err != nil || u.Host == "" {
		return ""
	}
	return u.Scheme + "://" + u.Host
}

// OwnFile returns the path of the file that an address names, if it is in this repository and on the branch that was read.
func (r Repository) OwnFile(address string) (name string, ok bool) {
	u, err := url.Parse(RawAddress(address))
	if err != nil || r.URL == "" || r.Ref == "" {
		return "", false
	}
	folders := []string{r.page(r.Forge.rawFolder()), strings.Replace(r.URL, "//github.com/", "//raw.githubusercontent.com/", 1)}
	for _, folder := range folders {
		for _, ref := range []string{r.Ref, "refs/heads/" + r.Ref} {
			if name, ok := strings.CutPrefix("https://"+u.Host+u.Path, folder+"/"+ref+"/"); ok {
				return name, true
			}
		}
	}
	return "", false
}
