// Package gather decides what a build reads, and loads it: the sources that the
// command line names, else those of the config, else the notes that it finds.
package gather

import (
	"cmp"
	"context"
	"path/filepath"

	"changesite/internal/assemble"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// Request is what the command line says about a build's input.
type Request struct {
	Sources []string
	Config  string
	Release string // the version of files that have no version heading
	Output  string // a folder that is never searched for notes
	Offline bool
}

// Input is all that a build reads.
type Input struct {
	Config  *config.Config
	Extras  config.Extras
	Sources []assemble.Source
	Local   []string // the local files and folders that were read, or tried

	hasFragments bool // the project that was searched uses a tool for them
}

// gatherer fills an Input.
type gatherer struct {
	Input
	request Request
	options source.Options
}

// Read reads the config, and all that it or the request names. [Input.Local] is valid even after an error.
func Read(ctx context.Context, request Request) (Input, diag.List, error) {
	g := &gatherer{request: request, options: source.Options{Offline: request.Offline}}
	if err := g.readConfig(); err != nil {
		return g.Input, nil, err
	}
	problems := g.readExtras()
	wanted := g.wantedSources()
	if len(wanted) == 0 {
		problems = append(problems, g.find(ctx)...)
	}
	for _, s := range wanted {
		problems = append(problems, g.load(ctx, s)...)
	}
	return g.Input, problems, nil
}

// configFile returns the config to read, or "". It looks for one only when no source is named.
func (r Request) configFile() string {
	if r.Config == "" && len(r.Sources) == 0 {
		return config.Find()
	}
	return r.Config
}

// Discover returns the config and the changelogs that [Read] would find by
// itself. It is quick, so a preview can poll it instead of watching a whole project.
func (r Request) Discover() []string {
	if len(r.Sources) > 0 {
		return nil
	}
	file := r.configFile()
	return append(source.Find(filepath.Dir(file)), file)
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
		if s.Git != "" && !source.IsRemote(s.Git) {
			s.Ref = cmp.Or(s.Ref, "HEAD") // a local repository, read through git
		}
		s.Path, s.Git = source.Resolve(cmp.Or(s.Git, s.Path), g.Config.Resolve), ""
		wanted = append(wanted, s)
	}
	return wanted
}

// load adds a source that the user named.
func (g *gatherer) load(ctx context.Context, s config.Source) diag.List {
	spec := source.Spec{Location: s.Path, Ref: s.Ref, Paths: s.Paths}
	set, problems := source.Load(ctx, spec, g.options)
	g.addLocal(set.Local)
	loaded := notes{[]assemble.Source{{Set: set, Product: s.Product, Release: cmp.Or(g.request.Release, s.Release)}}, problems}
	if set.Finding != source.Named {
		loaded = g.complete(ctx, spec, loaded)
	}
	g.Sources = append(g.Sources, loaded.sources...)
	return loaded.problems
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
