package gather

import (
	"cmp"
	"context"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/post"
	"changesite/internal/source"
	"changesite/internal/text/markdown"
)

// addPages leaves out the owner's pages that are drafts, finds the files
// outside their folder that the others refer to, and adds those that announce a release.
func (g *gatherer) addPages(ctx context.Context) (problems diag.List) {
	g.Extras.Pages = slices.DeleteFunc(g.Extras.Pages, func(page config.File) bool { return post.IsDraft(string(page.Data)) })
	if len(g.Extras.Pages) == 0 || len(g.Sources) == 0 {
		return nil
	}
	project, folder := source.OpenAround(ctx, g.Config.Resolve(g.Config.Pages), filepath.Dir(g.Config.File))
	for i, page := range g.Extras.Pages {
		if strings.Contains(string(page.Data), "../") {
			g.followOutward(&g.Extras.Pages[i], project, folder)
		}
		announcement, found := post.OfPage(page.Path, format.Document{
			File: &changelog.File{Name: page.Name, Path: page.Path}, Text: string(page.Data),
			Tree: project.Tree, TreePath: path.Join(folder, page.Path),
		})
		if problems = append(problems, found...); announcement != nil {
			g.Sources[0].Posts = append(g.Sources[0].Posts, *announcement)
		}
	}
	return problems
}

// followOutward reads the pictures that a page shows from the rest of its project, and gives its links to files there their addresses.
func (g *gatherer) followOutward(page *config.File, project source.Set, folder string) {
	text := markdown.ParseOwnPage(string(page.Data))
	for _, shown := range text.Pictures() {
		name := outwardPath(page, shown.Written)
		if name == "" {
			continue
		}
		if data, err := project.Tree.ReadPublic(path.Join(folder, name)); err == nil { // the page warns of the others
			image := config.File{Name: filepath.Join(g.Config.Resolve(g.Config.Pages), filepath.FromSlash(name)), Path: name, Data: data}
			g.Extras.Images = append(g.Extras.Images, image)
			g.addLocal(image.Name)
		}
	}
	repository := changelog.NewRepository(cmp.Or(g.Config.Repository, project.Repository), project.Ref)
	repository.Forge = cmp.Or(changelog.ForgeNamed(g.Config.Forge), repository.Forge)
	page.RepositoryLinks = map[string]string{}
	for _, link := range text.Refs(markdown.RefLink) {
		link, _, _ = strings.Cut(link, "#")
		name := outwardPath(page, link)
		if name == "" || repository.URL == "" {
			continue
		}
		file := url.URL{Path: path.Join(folder, name)}
		if info, err := fs.Stat(project.Tree, file.Path); err == nil && !info.IsDir() {
			page.RepositoryLinks[link] = repository.File(file.EscapedPath())
		}
	}
}

// outwardPath returns the path from the folder of pages that an address names, or "" unless it leaves that folder.
func outwardPath(page *config.File, address string) string {
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "" || parsed.Host != "" {
		return ""
	}
	if name := path.Join(path.Dir(page.Path), parsed.Path); strings.HasPrefix(name, "../") {
		return name
	}
	return ""
}
