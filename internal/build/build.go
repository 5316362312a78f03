// Package build is the pipeline: it calls the stages, and holds no rule of
// its own.
package build

import (
	"context"
	"sync"
	"time"

	"changesite/internal/assemble"
	"changesite/internal/assemble/evidence"
	"changesite/internal/changelog"
	"changesite/internal/config"
	"changesite/internal/deploy/output"
	"changesite/internal/deploy/previous"
	"changesite/internal/deploy/publish"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/format"
	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
	"changesite/internal/site"
	"changesite/internal/site/theme"
)

// Options is what the command line says about a build.
type Options struct {
	Sources  []string
	Facts    []string
	Packages []string // those of Facts that are the product
	Config   string
	Release  string
	Previous string // the folder or URL of the last published site
	Output   string // the folder for [Build.MakeFolder], and otherwise ""
	BaseURL  string
	Offline  bool
	Cached   bool // like Offline, but only for git and forge sources
	Strict   bool

	DiscardEdits bool // files in Output that were edited by hand may be replaced or removed

	History   previous.History // the link history, if it is in no folder; it is not changed
	Published publish.Releases // the releases on the live site, whose dates must not be lost
	Address   string           // the base URL, if neither BaseURL nor the config gives one

	// Progress, which may be nil, is told the stage, and how far it has come if
	// total is not 0. It is called from several goroutines.
	Progress func(stage string, done, total int)
}

// Build is one run of the pipeline. What it has found is valid even after an error.
type Build struct {
	Options
	Problems diag.List // warnings and notices; errors are returned
	Doubts   diag.List // notices of what was guessed, which only `check` lists
	Watch    []string  // the local files and folders that it read, or tried to
	Found    []string  // the changelogs that it found by itself, or else the commits
	Timings  []Timing
	Counts   Counts

	PassedOver    []evidence.PassedOver // what looks like notes, and was not read
	HistoryBranch string                // the remote branch whose link history it found and used, or ""

	// Load sets these:
	Products []*linked.Product // the default one first
	URLs     *urls.Site

	config  *config.Config
	extras  config.Extras
	theme   func() (*theme.Theme, error) // loads it on first use, as an export needs none
	sources []assemble.Source
	facts   []facts.Entry
	support []facts.Support
	memory  *format.Memory // nil unless more builds will follow
}

// Timing is how long a stage took.
type Timing struct {
	Stage string
	Took  time.Duration
}

// Counts is the size of a site.
type Counts struct {
	Releases, Notes, Changes, Pages int
	Undated                         int // published releases
	Files                           output.Stats
}

// Load reads the sources and assigns every URL, but renders no page.
func (b *Build) Load(ctx context.Context) error {
	if err := b.load(ctx, func() {}); err != nil {
		return err
	}
	return b.enforceStrict()
}

func (b *Build) load(ctx context.Context, onLinked func()) error {
	if err := b.stage("read", func() error { return b.readInput(ctx) }); err != nil {
		return err
	}
	return b.interpret(ctx, onLinked)
}

// loadTheme loads the theme early. Any error is reported later, by plan.
func (b *Build) loadTheme() { _, _ = b.theme() }

// Make builds the site, and gives its files to write.
func (b *Build) Make(ctx context.Context, write site.WriteFunc) error {
	if err := b.load(ctx, b.loadTheme); err != nil {
		return err
	}
	return b.render(ctx, write)
}

// MakeFolder builds the site into the output folder. Until it succeeds, the
// folder keeps the last site.
func (b *Build) MakeFolder(ctx context.Context) error {
	if err := b.stage("read", func() error { return b.readInput(ctx) }); err != nil {
		return err
	}
	// The lock comes before the history is read, so that two builds take turns.
	folder, err := output.Open(ctx, b.Output, b.Watch)
	if err != nil {
		return err
	}
	defer folder.Close()
	folder.DiscardEdits = b.DiscardEdits
	if err := b.fill(ctx, folder); err != nil {
		return err
	}
	return b.stage("commit", func() (err error) {
		b.Counts.Files, err = folder.Commit()
		return err
	})
}

// fill writes the site's files to folder. An idle core creates their directories meanwhile.
func (b *Build) fill(ctx context.Context, folder *output.Folder) error {
	var preparing sync.WaitGroup
	defer preparing.Wait()
	meanwhile, stop := context.WithCancel(ctx)
	defer stop()
	prepare := func() {
		b.loadTheme()
		preparing.Go(func() { folder.Prepare(meanwhile, b.URLs.Folders()) })
	}
	if err := b.interpret(ctx, prepare); err != nil {
		return err
	}
	return b.render(ctx, folder.Write)
}

// plan lists the files of a loaded site, but makes none.
func (b *Build) plan() (*site.Site, error) {
	loaded, err := b.theme()
	if err != nil {
		return nil, err
	}
	planned, err := site.New(site.Input{
		Products: b.Products, URLs: b.URLs, Theme: loaded, Config: b.config, Pages: b.extras.Pages, Images: b.extras.Images,
	})
	if err != nil {
		return nil, err
	}
	b.Counts.Pages, b.Problems = planned.Pages, append(b.Problems, planned.Problems...)
	return planned, b.enforceStrict()
}

// render makes the files of a loaded site.
func (b *Build) render(ctx context.Context, write site.WriteFunc) error {
	return b.stage("render", func() error {
		planned, err := b.plan()
		if err != nil {
			return err
		}
		b.Problems = append(b.Problems, planned.CheckAddress()...)
		return planned.Render(ctx, write, func(done, total int) { b.progress("render", done, total) })
	})
}

// Product returns the loaded product with a name, or the default one for "".
func (b *Build) Product(name string) (*linked.Product, error) {
	if name == "" {
		return b.Products[0], nil
	}
	i, problems := b.URLs.Find(name, diag.Position{})
	return b.Products[i], problems.Err()
}

func (c *Counts) add(product *changelog.Product, changes int) {
	c.Releases, c.Notes, c.Changes = c.Releases+len(product.Releases), c.Notes+product.NoteCount, c.Changes+changes
	for _, release := range product.Releases {
		if release.Date.IsZero() && release.IsPublished() {
			c.Undated++
		}
	}
}

// report keeps the warnings and notices, and returns the errors.
func (b *Build) report(problems diag.List) error {
	b.Problems = append(append(b.Problems, problems.Of(diag.Warning)...), problems.Of(diag.Notice)...)
	return problems.Err()
}

func (b *Build) enforceStrict() error {
	if warnings := b.Problems.Of(diag.Warning); b.Strict && len(warnings) > 0 {
		return diag.Errorf(diag.Position{}, "--strict allows no warnings, and the build has %d", len(warnings)).
			WithHint("Fix them, or leave out --strict.")
	}
	return nil
}

func (b *Build) stage(name string, run func() error) (err error) {
	b.time(name, func() { err = run() })
	return err
}

func (b *Build) time(stage string, run func()) {
	b.progress(stage, 0, 0)
	start := time.Now()
	run()
	b.Timings = append(b.Timings, Timing{stage, time.Since(start)})
}

func (b *Build) progress(stage string, done, total int) {
	if b.Progress != nil {
		b.Progress(stage, done, total)
	}
}
