package build

import (
	"cmp"
	"context"
	"path/filepath"

	"changesite/internal/assemble"
	"changesite/internal/config"
	"changesite/internal/diag"
	"changesite/internal/source"
)

// readInput reads the config and all that it or the command line names.
func (b *Build) readInput(ctx context.Context) error {
	if err := b.readConfig(); err != nil {
		return err
	}
	owned := []string{b.config.Resolve(b.config.Pages), b.config.Resolve(b.config.Theme)}
	b.watch(b.config.Resolve(b.config.Logo))
	b.watch(owned...)
	var problems diag.List
	b.extras, problems = b.config.ReadExtras()
	problems = append(problems, b.config.Warnings()...)

	options := source.Options{Offline: b.Offline || b.Cached}
	for _, folder := range append(owned, b.Output) {
		if folder != "" {
			options.Skip = append(options.Skip, folder)
		}
	}
	wanted := b.wantedSources()
	if len(wanted) == 0 {
		var found diag.List
		b.sources, found = b.findSources(ctx, options)
		problems = append(problems, found...)
	}
	for _, s := range wanted {
		spec := source.Spec{Location: cmp.Or(s.Git, s.Path), Ref: s.Ref, Paths: s.Paths}
		set, found := source.Load(ctx, spec, options)
		b.watch(set.Local)
		sources := []assemble.Source{{Set: set, Product: s.Product, Release: cmp.Or(b.Release, s.Release)}}
		if set.Finding != source.Named {
			sources, found = b.complete(ctx, spec, options, sources, found)
		}
		b.sources, problems = append(b.sources, sources...), append(problems, found...)
	}
	return b.report(problems)
}

// readConfig looks for a config only when the command line names no source.
func (b *Build) readConfig() (err error) {
	file := b.Config
	if file == "" && len(b.Sources) == 0 {
		file = config.Find()
	}
	if file == "" {
		b.config = &config.Config{}
		return nil
	}
	b.watch(file)
	b.config, err = config.Load(file)
	return err
}

func (b *Build) configFolder() string {
	if dir := filepath.Dir(b.config.File); dir != "." {
		return dir
	}
	return ""
}

// wantedSources returns those of the command line, else those of the config.
func (b *Build) wantedSources() []config.Source {
	var wanted []config.Source
	for _, path := range b.Sources {
		wanted = append(wanted, config.Source{Path: path})
	}
	if len(wanted) > 0 {
		return wanted
	}
	for _, s := range b.config.Sources {
		if s.Git != "" && !source.IsRemote(s.Git) {
			s.Ref = cmp.Or(s.Ref, "HEAD") // a local repository, read through git
		}
		s.Path, s.Git = source.Resolve(cmp.Or(s.Git, s.Path), b.config.Resolve), ""
		wanted = append(wanted, s)
	}
	return wanted
}

func (b *Build) watch(paths ...string) {
	for _, path := range paths {
		if path != "" {
			b.Watch = append(b.Watch, path)
		}
	}
}
