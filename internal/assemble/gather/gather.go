// Package gather decides what a build reads, and loads it: the sources that the
// command line names, else those of the config, else the notes that it finds.
package gather

import (
	"cmp"
	"context"
	"path/filepath"

	"changesite/internal/assemble"
	"changesite/internal/assemble/evidence"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/facts"
	"changesite/internal/format"
	"changesite/internal/source"
)

// Request is what the command line says about a build's input.
type Request struct {
	Sources  []string
	Facts    []string
	Packages []string // those of Facts that are the product
	Config   string
	Release  string // the version of files that have no version heading
	Output   string // a folder that is never searched for notes
	Offline  bool
	Memory   *format.Memory // what earlier builds read, or nil
}

// Input is all that a build reads.
type Input struct {
	Config  *config.Config
	Extras  config.Extras
	Sources []assemble.Source
	Facts   []facts.Entry
	Support []facts.Support // the config's own
	Local   []string        // the local files and folders that were read, or tried
	// PassedOver is what looks like notes in the projects that were searched, and is not read.
	PassedOver []evidence.PassedOver
}

// gatherer fills an Input.
type gatherer struct {
	Input
	request Request
	options source.Options
	listed  []project // the sources of the config that name their files
}

// Read reads the config, and all that it or the request names. [Input.Local] is valid even after an error.
func Read(ctx context.Context, request Request) (Input, diag.List, error) {
	g := &gatherer{request: request, options: source.Options{Offline: request.Offline}}
	if err := g.readConfig(); err != nil {
		return g.Input, nil, err
	}
	problems := append(g.readExtras(), g.addFacts(ctx)...)
	wanted := g.wantedSources()
	if len(wanted) == 0 {
		problems = append(problems, g.find(ctx)...)
	}
	for _, s := range wanted {
		problems = append(problems, g.load(ctx, s)...)
	}
	problems = append(problems, g.addPostsOfListed(ctx)...)
	problems = append(problems, g.addPages(ctx)...)
	return g.Input, problems, nil
}

// configFile returns the config to read, or "". It looks for one only when no source is named.
func (r Request) configFile() string {
	if r.Config == "" && len(r.Sources) == 0 {
		return config.Find()
	}
	return r.Config
}

// Discover describes what [Read] would find by itself: the config, the changelogs, fragments and
// tags. It reads little, so a preview can poll it instead of watching a whole project.
func (r Request) Discover(ctx context.Context) []string {
	g := &gatherer{request: r}
	found := []string{r.configFile()}
	if g.readConfig() != nil {
		return found
	}
	wanted := g.wantedSources()
	if len(wanted) == 0 {
		dir := filepath.Dir(g.Config.File)
		found, wanted = append(found, source.Find(ctx, dir, source.Options{})...), []config.Source{{Path: dir}}
	}
	for _, s := range wanted {
		found = append(found, source.State(ctx, s.Path)...)
	}
	return found
}

func (g *gatherer) readConfig() (err error) {
	file := g.request.configFile()
	if file == "" {
		g.Config = &config.Config{}
		return nil
	}
	g.addLocal(file)
	g.Config, err = config.Load(file)
	return err
}

// readExtras reads the logo, pages and theme, and keeps their folders out of the search for notes.
func (g *gatherer) readExtras() (problems diag.List) {
	pages, theme := g.Config.Resolve(g.Config.Pages), g.Config.Resolve(g.Config.Theme)
	g.addLocal(g.Config.Resolve(g.Config.Logo), pages, theme)
	g.options.Skip = withoutEmpty(pages, theme, g.request.Output)
	g.Extras, problems = g.Config.ReadExtras()
	return append(problems, g.Config.Warnings()...)
}

// wantedSources returns those of the command line, else those of the config.
func (g *gatherer) wantedSources() []config.Source {
	var wanted []config.Source
	for _, path := range g.request.Sources {
		wanted = append(wanted, config.Source{Path: path})
	}
	if len(wanted) > 0 {
		return wanted
	}
	for _, s := range g.Config.Sources {
		s.Path, s.Ref = g.locate(s.Path, s.Git, s.Ref)
		wanted = append(wanted, s)
	}
	return wanted
}

// locate returns the location and the ref that an entry of the config means.
func (g *gatherer) locate(path, git, ref string) (string, string) {
	if git != "" && !source.IsRemote(git) {
		ref = cmp.Or(ref, "HEAD") // a local repository, read through git
	}
	return source.Resolve(cmp.Or(git, path), g.Config.Resolve), ref
}

// load adds a source that the user named.
func (g *gatherer) load(ctx context.Context, s config.Source) diag.List {
	spec := source.Spec{Location: s.Path, Ref: s.Ref, Paths: s.Paths}
	set, problems := source.Load(ctx, spec, g.options)
	g.addLocal(set.Local)
	files := assemble.Source{Set: set, Product: s.Product, Release: cmp.Or(g.request.Release, s.Release), Memory: g.request.Memory}
	if set.Finding != source.Named && set.Tree != nil {
		return g.addProject(ctx, project{spec, files, problems}, true)
	}
	if len(g.request.Sources) == 0 && len(set.Files) > 0 {
		g.listed = append(g.listed, project{spec: spec, files: files})
	}
	choice := files.Weigh()
	g.Sources, g.PassedOver = append(g.Sources, files), append(g.PassedOver, choice.PassedOver...)
	return append(problems, choice.Problems...)
}

func (g *gatherer) addLocal(paths ...string) { g.Local = append(g.Local, withoutEmpty(paths...)...) }

func withoutEmpty(paths ...string) (kept []string) {
	for _, path := range paths {
		if path != "" {
			kept = append(kept, path)
		}
	}
	return kept
}
