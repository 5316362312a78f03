package changelog

import (
	"cmp"
	"path"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// Source is the files of one source, with what the user said about them.
type Source struct {
	source.Set
	Product string // "" to tell by the folders
	Release string // the version of files that have no version heading
}

// Read returns the products that the sources tell of, with the one that suits
// the site's root first: that of the first source, nearest its top, and largest.
// Within a product, the order of sources and files makes no difference.
func Read(sources []Source, cfg *config.Config) ([]*Product, diag.List) {
	groups := groupInputs(sources)
	var texts parsedTexts
	var work errgroup.Group
	work.SetLimit(runtime.GOMAXPROCS(0))
	for _, g := range groups {
		g.findRepository(cfg)
		for _, in := range g.inputs {
			work.Go(func() error {
				in.read(g.repository, cfg, &texts)
				return nil
			})
		}
	}
	_ = work.Wait() // problems are values on each input

	var products []*Product
	var problems diag.List
	groups = splitGroups(groups)
	for _, g := range groups {
		product, found := g.assemble()
		problems = append(problems, found...)
		if len(product.Releases) > 0 {
			products = append(products, product)
		}
	}
	if len(products) == 0 && problems.Err() == nil {
		problems = append(problems, nothingFound(sources))
	}
	problems = append(problems, interpret(products, groups, cfg)...)
	for _, product := range products {
		product.number()
	}
	return products, problems
}

func (in *input) read(repository Repository, cfg *config.Config, texts *parsedTexts) {
	in.packages = map[*Release]string{}
	reader := fileReader{input: in, repository: repository, kinds: cfg.Kinds, texts: texts, topics: newMemo(topicOf)}
	if in.isKrel() {
		reader.readKrel()
	} else {
		reader.readMarkdown()
	}
	for _, release := range in.releases {
		release.Draft = release.Draft || in.isDraft()
	}
}

func nothingFound(sources []Source) diag.Problem {
	var at diag.Position
	if len(sources) == 1 {
		at.File = cmp.Or(sources[0].Local, sources[0].Repository)
	}
	return diag.Errorf(at, "found no release in the sources").
		WithHint("Name a changelog with headings such as `## 1.0.0`, or name the version of a file without one with --release.")
}

// interpret does what needs all of a product's files, and applies the config.
func interpret(products []*Product, groups []*group, cfg *config.Config) diag.List {
	for _, product := range products {
		assignSIGs(product, cfg.SIGAliases)
		assignKinds(product, cfg.Kinds)
	}
	problems := applyConfiguredDates(products, cfg)
	for _, g := range groups {
		g.applyTagDates()
	}
	return append(problems, applyCorrections(products, cfg.Notes)...)
}

// findRepository takes the config's word, then a fetched source's address, then
// the links in the notes, and last the origin of a local checkout, which may be a fork.
func (g *group) findRepository(cfg *config.Config) {
	from := g.inputs[0].from
	known := newRepository(from.Repository, from.Ref)
	switch {
	case cfg.Repository != "" && (!from.Fetched || from.Product == ""):
		g.repository = newRepository(cfg.Repository, from.Ref)
	case from.Fetched && known.URL != "":
		g.repository = known
	default:
		g.repository = inferRepository(g.texts(), g.name, known)
	}
	// A checkout of another repository says nothing of where the files lie in this one.
	inPlace := known.URL == "" || g.repository.owns(known.URL)
	if inPlace {
		g.repository.Ref = from.Ref
	}
	var folder string
	var inferred bool
	if !inPlace || slices.ContainsFunc(g.inputs, func(in *input) bool { return in.RepoPath == "" }) {
		folder, inferred = inferFolder(g.repository, g.inputs)
	}
	for _, in := range g.inputs {
		in.file = &File{Name: in.Name, Path: in.Path}
		switch {
		case in.RepoPath != "" && inPlace:
			in.file.RepoPath = in.RepoPath
		case inferred && !in.isDraft() && !in.isKrel():
			in.file.RepoPath = path.Join(folder, path.Base(in.Path))
		}
	}
}

func (g *group) texts() []string {
	texts := make([]string, len(g.inputs))
	for i, in := range g.inputs {
		texts[i] = in.Text
	}
	return texts
}
