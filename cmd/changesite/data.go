package main

import (
	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/export"
)

// load reads the sources for a command that prints data. The caller defers warn,
// so that the answer comes before the problems of the notes.
func load(cmd *cobra.Command, options build.Options, sources []string) (b *build.Build, warn func(), err error) {
	b, report := startBuild(options, sources)
	err = b.Load(cmd.Context())
	report.show("")
	return b, func() { report.problems(b, false) }, err
}

func exportCommand() *cobra.Command {
	var options build.Options
	cmd := &cobra.Command{
		Use:     "export [SOURCE...]",
		Short:   "Print every release and change as JSON",
		Example: `  changesite export CHANGELOG.md | jq '.changes[] | select(.action_required) | .text'`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			b, warn, err := load(cmd, options, sources)
			defer warn()
			if err != nil {
				return err
			}
			return export.WriteAll(cmd.OutOrStdout(), b.Products)
		}),
	}
	addSourceFlags(cmd, &options)
	return cmd
}
