package notes

import (
	"cmp"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/links/urls"
	"changesite/internal/text/markdown"
	"changesite/internal/text/picture"
)

// onSite returns the whole address of one of the site's URLs, or "" if the site has no host.
func (r Release) onSite(url string) string {
	if address := r.Product.Site.Absolute(url); markdown.Scheme(address) != "" {
		return address
	}
	return ""
}

// address returns the whole address for one that is written in a piece, or "" if there is none.
func (r Release) address(p piece, written string) string {
	for _, source := range p.parsed.Sources() {
		if source.Written == written {
			return cmp.Or(source.Address, r.pictureAddress(source.File))
		}
	}
	name, id, hasID := strings.Cut(written, "#")
	repository, address := r.Product.Repository, ""
	switch {
	case markdown.Scheme(written) != "":
		return written
	case strings.HasPrefix(written, "//"), strings.HasPrefix(written, "www."):
		return "https://" + strings.TrimPrefix(written, "//")
	case p.file == nil:
	case name == "":
		address = cmp.Or(repository.Source(changelog.Origin{File: p.file}), r.onSite(r.Product.URLs.Release(r.Release)))
	case r.Product.Site.FileOnPage(p.file.Name, name) != "":
		address = r.Product.Site.FileOnPage(p.file.Name, name)
	case r.Product.Site.LinkOnPage(p.file.Name, name) != "" && r.onSite("") != "":
		address = r.onSite(r.Product.Site.LinkOnPage(p.file.Name, name))
	default:
		address = repository.Relative(p.file, name)
	}
	if hasID && address != "" {
		address += "#" + id
	}
	return address
}

// pictureAddress prefers the site's copy, which stays when the repository's file moves. file may be nil.
func (r Release) pictureAddress(file *picture.File) string {
	if file == nil {
		return ""
	}
	return cmp.Or(r.onSite(urls.Picture(file.ID)), r.Product.Repository.Raw(r.Tag, file.Path))
}

// linker links what a forge would, for the formats that no forge will render.
func (r Release) linker(p piece) markdown.Linker {
	return func(kind markdown.RefKind, target string) string {
		switch kind {
		case markdown.RefLink, markdown.RefNumberLink:
			return r.address(p, target)
		case markdown.RefNumber:
			return r.Product.Repository.Issue(target)
		case markdown.RefForge:
			if strings.ContainsAny(target, "#!@-") { // a bare hash may be a file's
				return r.Product.Repository.Mention(target)
			}
		case markdown.RefFile:
			for _, source := range p.parsed.Sources() {
				if source.File != nil && source.File.ID == target {
					return r.pictureAddress(source.File)
				}
			}
		}
		return ""
	}
}
