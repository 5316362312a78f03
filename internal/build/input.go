package build

import (
	"context"

	"changesite/internal/assemble/gather"
)

func (b *Build) request() gather.Request {
	return gather.Request{
		Sources: b.Sources, Facts: b.Facts, Packages: b.Packages, Config: b.Config, Release: b.Release,
		Output: b.Output, Offline: b.Offline || b.Cached, Memory: b.memory,
	}
}

// readInput reads the config and all that it or the command line names.
func (b *Build) readInput(ctx context.Context) error {
	input, problems, err := gather.Read(ctx, b.request())
	b.config, b.extras, b.sources, b.facts, b.Watch = input.Config, input.Extras, input.Sources, input.Facts, input.Local
	if b.PassedOver, b.support = input.PassedOver, input.Support; err != nil {
		return err
	}
	return b.report(problems)
}
