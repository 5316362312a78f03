package main

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed hugo
var skeleton embed.FS

// hugoPage is a content file. Its exported fields are the front matter.
type hugoPage struct {
	Title   string         `json:"title"`
	SIGs    []string       `json:"sigs,omitempty"`
	Authors []string       `json:"authors,omitempty"`
	Params  map[string]any `json:"params,omitempty"`
	body    string
}

// writeHugoProject writes a project with a page for each release and PR, and
// taxonomies that make one for each SIG and author.
//
// Where there is a choice it favours the other side. The notes come split and
// grouped, which is not timed. Downloads, prose, feeds and the other kinds of
// page are left out. Pagefind is told to index each change only once.
func writeHugoProject(dir string, exported export) error {
	files, err := fs.Sub(skeleton, "hugo")
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, files); err != nil {
		return err
	}
	pages := releasePages(exported)
	maps.Copy(pages, prPages(exported))
	for name, page := range pages {
		frontMatter, err := json.Marshal(page)
		if err != nil {
			return err
		}
		file := filepath.Join(dir, "content", filepath.FromSlash(name)+".md")
		if err := writeFile(file, string(frontMatter)+"\n\n"+withoutShortcodes.Replace(page.body)); err != nil {
			return err
		}
	}
	return nil
}

var withoutShortcodes = strings.NewReplacer("{{<", "{ {<", "{{%", "{ {%")

func releasePages(exported export) map[string]hugoPage {
	items := map[string]map[string][]string{} // by release page and kind
	for _, c := range exported.Changes {
		kind := "other"
		if len(c.Kinds) > 0 {
			kind = c.Kinds[0]
		}
		for _, n := range c.Notes {
			page, _, _ := strings.Cut(n.URL, "#")
			if items[page] == nil {
				items[page] = map[string][]string{}
			}
			items[page][kind] = append(items[page][kind], listItem(n))
		}
	}
	pages := map[string]hugoPage{}
	for _, r := range exported.Releases {
		var body strings.Builder
		for _, kind := range slices.Sorted(maps.Keys(items[r.URL])) {
			fmt.Fprintf(&body, "## %s\n\n%s\n\n", kind, strings.Join(items[r.URL][kind], "\n"))
		}
		pages[path.Clean(r.URL)] = hugoPage{Title: r.Version, body: body.String()}
	}
	return pages
}

func listItem(n note) string {
	var item strings.Builder
	item.WriteString("- ")
	for _, pr := range n.PRs {
		fmt.Fprintf(&item, "[#%d](/pr/%d/) ", pr, pr)
	}
	return item.String() + strings.ReplaceAll(n.Text, "\n", "\n  ")
}

// prPages lists and indexes a change under its first PR only.
func prPages(exported export) map[string]hugoPage {
	pages := map[string]hugoPage{}
	for _, c := range exported.Changes {
		var prs []int
		var body strings.Builder
		body.WriteString(c.Text + "\n\n## Releases\n\n")
		for _, n := range c.Notes {
			prs = append(prs, n.PRs...)
			fmt.Fprintf(&body, "- [%s](/%s)\n", n.Release, n.URL)
		}
		firstLine, _, _ := strings.Cut(c.Text, "\n")
		for i, pr := range prs {
			name := fmt.Sprintf("pr/%d", pr)
			page := hugoPage{Title: fmt.Sprintf("#%d %.100s", pr, firstLine), body: body.String()}
			if i == 0 {
				page.SIGs, page.Authors, page.Params = c.SIGs, c.Authors, map[string]any{"indexed": true}
			}
			if _, taken := pages[name]; !taken {
				pages[name] = page
			}
		}
	}
	return pages
}

func writeFile(name, text string) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	return os.WriteFile(name, []byte(text), 0o666)
}
