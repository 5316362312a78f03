package main

import (
	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/export"
	"changesite/internal/links/linked"
)

// load reads the sources for a command that prints data.
func load(cmd *cobra.Command, options build.Options, sources []string) (*build.Build, error) {
	b, report := startBuild(options, sources)
	err := b.Load(cmd.Context())
	report.problems(b, false)
	return b, err
}

// loadProduct is like load, for a command that is about one product.
func loadProduct(cmd *cobra.Command, options build.Options, sources []string, name string) (*linked.Product, error) {
	b, err := load(cmd, options, sources)
	if err != nil {
		return nil, err
	}
	return b.Product(name)
}

func exportCommand() *cobra.Command {
	var options build.Options
	cmd := &cobra.Command{
		Use:     "export [SOURCE...]",
		Short:   "Print every release and change as JSON",
		Example: `  changesite export CHANGELOG.md | jq '.changes[] | select(.action_required) | .text'`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			b, err := load(cmd, options, sources)
			if err != nil {
				return err
			}
			return export.WriteAll(cmd.OutOrStdout(), b.Products)
		}),
	}
	addSourceFlags(cmd, &options)
	return cmd
}
