package build

import (
	"context"

	"changesite/internal/assemble/gather"
)

func (o Options) request() gather.Request {
	return gather.Request{Sources: o.Sources, Config: o.Config, Release: o.Release, Output: o.Output, Offline: o.Offline || o.Cached}
}

// readInput reads the config and all that it or the command line names.
func (b *Build) readInput(ctx context.Context) error {
	input, problems, err := gather.Read(ctx, b.request())
	b.config, b.extras, b.sources, b.Watch = input.Config, input.Extras, input.Sources, input.Local
	if err != nil {
		return err
	}
	return b.report(problems)
}
