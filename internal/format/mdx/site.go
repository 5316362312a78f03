package mdx

import (
	"cmp"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"changesite/internal/format/translate"
	"changesite/internal/text/markdown"
)

// Site is the website that a page belongs to. It turns the addresses that the
// site's generator would resolve into whole ones, or into paths from the page's file.
type Site struct {
	tree     fs.FS
	folders  []string // the page's own, and each one above it
	address  func() string
	settings func() FrontMatter
}

// OpenSite returns the site around a file of a tree, which may be nil.
func OpenSite(tree fs.FS, file string) *Site {
	s := &Site{tree: tree, folders: []string{path.Dir(file)}}
	for dir := path.Dir(file); dir != path.Dir(dir); dir = path.Dir(dir) {
		s.folders = append(s.folders, path.Dir(dir))
	}
	s.address, s.settings = sync.OnceValue(s.findAddress), sync.OnceValue(s.readSettings)
	return s
}

// staticFolders are where generators keep the files that they serve from the site's root.
var staticFolders = []string{"static", "public", "assets", ".vuepress/public", "."}

var (
	liquidFilter = regexp.MustCompile(`^\{\{-? *['"]([^'"]+)['"] *\|.*?\}\}`)
	pageByName   = regexp.MustCompile(`^\{[{%][<%]? *(?:ref|relref|link|post_url) +"?([^"\s]+)"? *[>%]\}\}?`)
	moduleRoot   = regexp.MustCompile(`^(?:@site|@|~)/`)
)

// plain returns an address without the marks by which generators name a site's root or a page.
func (s *Site) plain(address string) string {
	if !strings.ContainsAny(address, "{:") {
		return address
	}
	address = pageByName.ReplaceAllString(liquidFilter.ReplaceAllString(s.withSettings(address), "$1"), "$1")
	if strings.Contains(address, "{{") { // only the generator knows it
		return ""
	}
	return strings.TrimPrefix(address, "pathname://")
}

// split returns an address's decoded path and what follows it. The path is "" unless it names something in the site.
func split(address string) (name, tail string) {
	if markdown.Scheme(address) != "" || strings.HasPrefix(address, "//") {
		return "", ""
	}
	if i := strings.IndexAny(address, "?#"); i >= 0 {
		address, tail = address[:i], address[i:]
	}
	name, err := url.PathUnescape(address)
	if err != nil {
		return address, tail
	}
	return name, tail
}

// Picture returns the path of a picture from the page's file. An address that leads to no file of the tree stays.
func (s *Site) Picture(address string) string {
	address = s.plain(address)
	name, _ := split(address)
	if name == "" {
		return address
	}
	rooted := strings.TrimPrefix(moduleRoot.ReplaceAllString(name, "/"), "/")
	if rooted == name && s.has(path.Join(s.folders[0], name)) {
		return address
	}
	// Hugo serves post.md from post/, so a path from there has one "../" more.
	rooted = strings.TrimLeft(rooted, "./")
	_, underBase, _ := strings.Cut(rooted, "/") // the site may be served under a path
	for _, name := range []string{rooted, underBase} {
		if found := s.find(append([]string{"src"}, staticFolders...), name); found != "" {
			return s.wayTo(found)
		}
	}
	return address
}

// Link returns where a link leads: to the published site if its address is known, and
// else to the file that the page is made from. It returns "" for a page that only the site knows.
func (s *Site) Link(address string) string {
	address = s.plain(address)
	name, tail := split(address)
	if name == "" || s.tree == nil {
		return address
	}
	isRooted := strings.HasPrefix(name, "/")
	if isRooted && s.address() != "" && !isMarkdown(name, "") && !isMDX(name, "") {
		return s.published(address)
	}
	name = strings.TrimSuffix(strings.TrimSuffix(moduleRoot.ReplaceAllString(name, "/"), "/"), ".html")
	for _, ending := range []string{".md", ".mdx", "/index.md", "/index.mdx", "/_index.md", ""} {
		found := path.Join(s.folders[0], name+ending)
		if isRooted || !s.has(found) {
			found = s.find([]string{".", "docs", "content", "src/content/docs", "src/pages", "static", "public"}, name+ending)
		}
		if found != "" {
			return s.wayTo(found) + tail
		}
	}
	if isRooted {
		return ""
	}
	return address
}

// published joins a path to the site's address, whose own path it may repeat.
func (s *Site) published(rooted string) string {
	base, err := url.Parse(s.address())
	if err != nil {
		return ""
	}
	return s.address() + "/" + strings.TrimPrefix(strings.TrimPrefix(rooted, base.Path+"/"), "/")
}

// source returns the path in the tree of a file that the page imports.
func (s *Site) source(name string) string {
	if root := moduleRoot.FindString(name); root != "" {
		return cmp.Or(s.find([]string{".", "src"}, name[len(root):]), name)
	}
	return path.Join(s.folders[0], name)
}

// find returns the path of a file in one of some folders, in the nearest place above the page that has it, or "".
func (s *Site) find(folders []string, name string) string {
	for _, above := range s.folders {
		for _, folder := range folders {
			if found := path.Join(above, folder, name); s.has(found) {
				return found
			}
		}
	}
	return ""
}

// has reports whether there is a file at a path. It lists the folder, as opening a file may fetch it.
func (s *Site) has(name string) bool {
	if s.tree == nil || !fs.ValidPath(name) {
		return false
	}
	entries, _ := fs.ReadDir(s.tree, path.Dir(name)) // a folder that is not there has no file
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == path.Base(name) && !e.IsDir() })
}

func (s *Site) wayTo(name string) string {
	way, _ := filepath.Rel(filepath.FromSlash(s.folders[0]), filepath.FromSlash(name)) // both are relative
	return strings.NewReplacer("(", "%28", ")", "%29").Replace((&url.URL{Path: filepath.ToSlash(way)}).String())
}

var (
	configName = regexp.MustCompile(`^(?:(?:docusaurus|astro|rspress)\.config\.\w+|(?:hugo|_?config|mkdocs)\.(?:toml|ya?ml))$`)
	// Only a setting at the top level counts: deeper ones are those of links and plugins.
	siteAddress = regexp.MustCompile(`(?m)^(?:  |\t)?(?:url|site|siteOrigin): *['"](https://[^'"\s]+)['"]|` +
		`^(?i:baseurl|url|site_url) *[=:] *['"]?(https://[^'"\s]+)`)
	sitePath = regexp.MustCompile(`(?m)^(?:  |\t)?(?:baseUrl|baseurl|base): *['"]?(/[^'"\s]*)`)
)

// findAddress returns the address that the generator's config gives the site, without a final slash, or "".
func (s *Site) findAddress() string {
	for _, above := range s.folders {
		entries, _ := fs.ReadDir(s.tree, above) // a folder that cannot be read has no config
		for _, entry := range entries {
			if !configName.MatchString(entry.Name()) {
				continue
			}
			config, _ := translate.Peek(s.tree, path.Join(above, entry.Name()))
			if found := siteAddress.FindStringSubmatch(config); found != nil {
				address := strings.TrimRight(found[1]+found[2], "/")
				if under := sitePath.FindStringSubmatch(config); under != nil {
					address += strings.TrimRight(under[1], "/")
				}
				return address
			}
		}
	}
	return ""
}
