package assemble

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"changesite/internal/changelog"
	"changesite/internal/changelog/version"
	"changesite/internal/collect"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/format"
	"changesite/internal/format/post"
	"changesite/internal/format/tag"
	"changesite/internal/source"
	"changesite/internal/text/markdown"
)

// placedPost is a post that is known to be about one product.
type placedPost struct {
	post.Post
	from *Source
}

// placePosts gives each product its posts, once the other documents are read. If a project's
// posts are about a product that has no notes, they make it, and it goes at the site's root.
func placePosts(bundles []*bundle, sources []Source, cfg *config.Config) ([]*bundle, diag.List) {
	for i := range sources {
		bundles = placeFoundPosts(bundles, &sources[i], cfg)
	}
	var problems diag.List
	for i := range sources {
		for _, p := range sources[i].Posts {
			if p.Page != "" {
				problems = append(problems, placePage(bundles, placedPost{p, &sources[i]}, cfg)...)
			}
		}
	}
	return bundles, problems
}

// placePage gives one of the owner's pages to the product that it names, or else to the one that has its release.
func placePage(bundles []*bundle, p placedPost, cfg *config.Config) diag.List {
	listing := slices.DeleteFunc(slices.Clone(bundles), func(b *bundle) bool { return !b.lists(p.Version) })
	if p.Subject != "" {
		listing = slices.DeleteFunc(listing, func(b *bundle) bool { return !b.isCalled(p.About) })
	} else if i := slices.IndexFunc(listing, func(b *bundle) bool { return b.isDefault(cfg) }); i >= 0 {
		listing = listing[i : i+1]
	}
	switch name := strings.TrimSpace(p.Subject + " " + p.Version.String()); len(listing) {
	case 0:
		return diag.List{diag.Warningf(p.At(), "no source has the release %s, so this stays a page of its own", name).
			WithHint("Correct `release` or `product`, or add the release to the changelog. `draft: true` hides the page.")}
	case 1:
		listing[0].posts = slices.Insert(listing[0].posts, listing[0].pageCount(), p)
		return nil
	default:
		return diag.List{diag.Warningf(p.At(), "several products have the release %s, so this stays a page of its own", name).
			WithHint("Name one, as in `product: %s`.", changelog.Slug(listing[0].name))}
	}
}

func (b *bundle) isDefault(cfg *config.Config) bool {
	return b.main && cfg.DefaultProduct == "" || cfg.DefaultProduct != "" && changelog.Slug(b.name) == changelog.Slug(cfg.DefaultProduct)
}

// pageCount returns how many of the posts are the owner's pages. They come first, as they outrank what was found.
func (b *bundle) pageCount() int {
	if i := slices.IndexFunc(b.posts, func(p placedPost) bool { return p.Page == "" }); i >= 0 {
		return i
	}
	return len(b.posts)
}

func placeFoundPosts(bundles []*bundle, from *Source, cfg *config.Config) []*bundle {
	found := slices.DeleteFunc(slices.Clone(from.Posts), func(p post.Post) bool { return p.Page != "" || isRead(bundles, p) })
	if len(found) == 0 {
		return bundles
	}
	own := slices.DeleteFunc(slices.Clone(bundles), func(b *bundle) bool { return !b.hasReleases() || !b.comesFrom(from) })
	names := projectNames(from, own, found)
	var ofProject []placedPost
	for _, p := range found {
		if i := slices.IndexFunc(own, func(b *bundle) bool { return b.isCalled(p.About) }); i >= 0 {
			own[i].posts = append(own[i].posts, placedPost{p, from})
		} else if p.Subject == "" || p.Names(names...) {
			ofProject = append(ofProject, placedPost{p, from})
		}
	}
	if len(ofProject) == 0 {
		return bundles
	}
	if i := slices.IndexFunc(own, func(b *bundle) bool { return b.isProject(names, ofProject) }); i >= 0 {
		own[i].posts = append(own[i].posts, ofProject...)
		return bundles
	}
	if from.Finding == source.Named { // the config says which products there are
		return bundles
	}
	return withProductOfPosts(bundles, own, ofProject, cfg)
}

// withProductOfPosts adds a product that has only posts, before the others of its repository.
func withProductOfPosts(bundles, siblings []*bundle, posts []placedPost, cfg *config.Config) []*bundle {
	from := posts[0].from
	subject := slices.MaxFunc(posts, func(a, b placedPost) int { return cmp.Compare(a.Subject, b.Subject) }).Subject
	b := &bundle{name: cmp.Or(from.Product, subject, changelog.NewRepository(from.Repository, "").Name()), posts: posts}
	if i := slices.IndexFunc(bundles, func(other *bundle) bool { return changelog.Slug(other.name) == changelog.Slug(b.name) }); i >= 0 {
		bundles[i].posts = append(bundles[i].posts, posts...) // two products of one name would share their URLs
		return bundles
	}
	b.inputs = []*input{{Document: posts[0].Document, from: from}} // it lists nothing yet, and stands for the source
	b.inputs[0].ProjectName = subject
	b.findRepository(cfg)
	at := len(bundles)
	if len(siblings) > 0 {
		at = slices.Index(bundles, siblings[0])
	}
	b.main, b.alone = !slices.ContainsFunc(bundles[:at], (*bundle).hasReleases), !slices.ContainsFunc(bundles, (*bundle).hasReleases)
	for _, other := range bundles {
		other.main, other.alone = other.main && !b.main, false
	}
	return slices.Insert(bundles, at, b)
}

// isRead reports whether a post is a changelog of one of the products already.
func isRead(bundles []*bundle, p post.Post) bool {
	return slices.ContainsFunc(bundles, func(b *bundle) bool {
		return slices.ContainsFunc(b.inputs, func(in *input) bool { return in.File.Name == p.File.Name && len(in.Listings) > 0 })
	})
}

// projectNames returns what a repository's posts may call it. Their own word counts if nothing speaks against it.
func projectNames(from *Source, own []*bundle, posts []post.Post) []string {
	repository := changelog.NewRepository(from.Repository, "").Name()
	if len(own) > 0 {
		repository = cmp.Or(repository, own[0].repository.Name())
	}
	names := []string{repository, from.Product, path.Base(from.evidence.Package(".").Name)}
	counts := map[string]int{}
	for _, p := range posts {
		if p.Subject != "" {
			counts[changelog.Slug(p.Subject)]++
		}
	}
	usual := collect.Commonest(counts)
	if repository == "" || strings.Contains("-"+changelog.Slug(from.Repository+" "+names[2])+"-", "-"+usual+"-") {
		names = append(names, usual)
	}
	return names
}

func (b *bundle) comesFrom(posts *Source) bool {
	return slices.ContainsFunc(b.inputs, func(in *input) bool {
		isOfProject := in.from.Repository == posts.Repository
		if in.isFile() && in.from.Repository == "" && !in.from.Fetched && posts.Local != "" { // git need not track a generated changelog
			isOfProject = in.onDisk.IsBelow(posts.Local)
		}
		return isOfProject && (posts.Product == "" || posts.Product == in.from.Product)
	})
}

// isCalled reports whether a post names the product.
func (b *bundle) isCalled(about post.About) bool {
	names := []string{b.name, b.inputs[0].ProjectName}
	if folder := b.folder(); folder != "" && !b.sharesFolder {
		names = append(names, b.inputs[0].from.evidence.Package(folder).Name)
	}
	if b.alone && !b.isListedPackage() {
		names = append(names, b.repository.Name())
	}
	return about.Names(names...) || about.Subject != "" && tag.Names(about.Subject, b.name, b.repository.Name())
}

// isListedPackage reports whether the user named the product's file, and that lies in a package's folder.
// The site may then lack the product that the repository's posts are about.
func (b *bundle) isListedPackage() bool {
	return b.inputs[0].from.Finding == source.Named && b.inputs[0].isFile() && b.folder() != "."
}

// isProject reports whether the product is its repository as a whole, and not one of its packages.
func (b *bundle) isProject(names []string, posts []placedPost) bool {
	if from := posts[0].from; from.Finding == source.Named && b.isListedPackage() {
		return b.inputs[0].home() == filepath.ToSlash(from.Local) || post.About{Subject: b.name}.Names(names...)
	}
	listed := 0
	for _, p := range posts {
		if b.lists(p.Version) {
			listed++
		}
	}
	isAtTop := b.inputs[0].Head.Package == "" && !strings.Contains(path.Dir(b.inputs[0].onDisk.Path), "/")
	return post.About{Subject: b.name}.Names(names...) || b.inputs[0].from.Product != "" || b.main && (isAtTop || 2*listed > len(posts))
}

// lists reports whether one of the product's documents or posts has a version.
func (b *bundle) lists(v version.Version) bool {
	return slices.ContainsFunc(b.inputs, func(in *input) bool {
		return slices.ContainsFunc(in.Listings, func(listing format.Listing) bool { return listing.Version.Key() == v.Key() })
	})
}

// announce gives the merged releases their posts. A post becomes the notes of a release that
// has none written for readers, and makes its release if that is tagged, or if there is no changelog.
// It adds the posts' files to documents.
func (b *bundle) announce(cfg *config.Config, documents map[*changelog.File]*format.Document) (problems diag.List) {
	context := &format.Context{Settings: format.Settings{Repository: b.repository, Kinds: cfg.Kinds}}
	hasChangelog := slices.ContainsFunc(b.product.Releases, func(r *changelog.Release) bool {
		return r.IsPublished() && !b.isFromCommits(r)
	})
	for _, p := range b.posts {
		release := b.releaseOf(p.About)
		isTagged := release == nil && p.Stage == "" && b.findTag(&p)
		if release == nil && !isTagged {
			release = b.standIn(p)
		}
		switch {
		case release == nil && !isTagged && (hasChangelog || p.Stage != ""):
		case release != nil && release.Announcement != nil:
			problems = append(problems, p.secondOf(release))
		default:
			in := b.addPost(p, release, context)
			maps.Copy(documents, (&bundle{inputs: []*input{in}}).documentsByFile())
			problems = append(problems, in.Problems...)
		}
	}
	return problems
}

func (p placedPost) secondOf(release *changelog.Release) diag.Problem {
	first := release.Announcement.File.Name
	if p.Page != "" {
		return diag.Warningf(p.At(), "%s announces %s too, so this stays a page of its own", first, release.Version).
			WithHint("Join the two, or remove `release` from one.")
	}
	return diag.Noticef(p.At(), "skipped, as %s announces %s", first, release.Version).
		WithHint("If it is about another release, name that with `release` in its front matter.")
}

// releaseOf returns the release that a post is about, or nil. "2.0 beta" is the first beta.
func (b *bundle) releaseOf(about post.About) *changelog.Release {
	if about.Stage == "" {
		return b.product.Release(about.Version)
	}
	for _, release := range slices.Backward(b.product.Releases) {
		if release.Version.SameBase(about.Version) && strings.Contains(strings.ToLower(release.Version.String()), about.Stage) {
			return release
		}
	}
	return nil
}

// standIn returns the release that a post calls by a rounder number, or nil. "1.0" may
// have come out as 1.0.1, which then is the first of its series, and from about the same day.
func (b *bundle) standIn(p placedPost) *changelog.Release {
	const near = 14 * 24 * time.Hour
	for _, release := range slices.Backward(b.product.Releases) {
		v := release.Version
		if isMeant := v.SameSeries(p.Version) || p.Version.Depth() == 1 && v.Major() == p.Version.Major(); !isMeant || v.IsPrerelease() {
			continue
		}
		date := cmp.Or(release.Date, p.from.TagDates[release.Tag], p.from.TagDates[v.String()], p.from.TagDates["v"+v.String()])
		if p.Stage == "" && p.Version.Depth() < 3 && !date.IsZero() && date.Sub(p.Head.Date).Abs() < near {
			return release
		}
		break
	}
	return nil
}

// findTag reports whether the product has a tag for a post's version, and spells that as the product does.
func (b *bundle) findTag(p *placedPost) bool {
	var spellings []string
	for name := range p.from.TagDates {
		prefix, v, ok := tag.Split(name)
		isOwn := b.main && tag.IsOfProject(prefix, b.repository.Name()) || tag.Names(prefix, b.name, b.repository.Name())
		if ok && isOwn && v.Key() == p.Version.Key() {
			spellings = append(spellings, v.String())
		}
	}
	if len(spellings) == 0 {
		return false
	}
	name := slices.Max(spellings)
	if releases := b.product.Releases; len(releases) > 0 && !strings.HasPrefix(releases[len(releases)-1].Version.String(), "v") {
		name = strings.TrimPrefix(name, "v")
	}
	p.Head.Version, _ = version.Parse(name)
	return true
}

// addPost reads a post for its release, which it makes if that is nil.
func (b *bundle) addPost(p placedPost, release *changelog.Release, context *format.Context) *input {
	p.File = new(*p.File) // it is completed here
	in := &input{Document: p.Document, from: p.from}
	isNotes := p.Page == "" && (release == nil || len(release.Notes) == 0 || b.isFromCommits(release))
	if !isNotes {
		in.Document = p.AsProse()
	}
	if p.Page == "" && b.repository.IsNamesake(p.from.Repository) {
		in.File.RepoPath = in.TreePath
		in.File.Beside = namesBeside(in.Tree, in.TreePath)
	}
	in.read(context)
	if p.Page == "" { // nobody asked for it, so it fails no build
		for i := range in.Problems {
			in.Problems[i].Severity = diag.Notice
		}
	}
	if len(in.Listings) == 0 {
		return in
	}
	switch told := in.Listings[0].Release; {
	case release == nil:
		i, _ := version.Search(b.product.Releases, told.Version, func(r *changelog.Release) version.Version { return r.Version })
		b.product.Releases = slices.Insert(b.product.Releases, i, told)
	case isNotes:
		openWith(release, told)
	default:
		release.Announcement = told.Announcement
	}
	return in
}

func (b *bundle) isFromCommits(release *changelog.Release) bool {
	return slices.ContainsFunc(b.inputs, func(in *input) bool { return in.File == release.File && in.Authority == format.CommitLog })
}

// openWith makes a post the body of a release. What the release had goes under a last heading.
func openWith(release, told *changelog.Release) {
	if former := release.Body; len(former.Blocks) > 0 {
		title := "From the changelog"
		if len(release.Notes) > 0 {
			title = "From the commits"
		}
		former.Title, former.Parent = markdown.Parse(title), told.Body
		told.Body.Blocks = append(told.Body.Blocks, changelog.Block{Section: former})
	}
	release.Body, release.Announcement = told.Body, told.Announcement
	release.Reindex()
}

// dateByPosts gives the releases that nothing else dates the day of their announcements.
func dateByPosts(product *changelog.Product) {
	for _, release := range product.Releases {
		if a := release.Announcement; a != nil && release.Date.IsZero() && release.IsPublished() {
			release.Date = a.Date
		}
	}
}
