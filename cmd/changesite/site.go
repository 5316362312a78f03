package main

import (
	"github.com/spf13/cobra"

	"changesite/internal/build"
)

func buildCommand() *cobra.Command {
	var options build.Options
	var verbose bool
	cmd := &cobra.Command{
		Use:   "build [SOURCE...]",
		Short: "Write the site to a folder",
		Example: `  changesite build
  changesite build CHANGELOG.md -o public --base-url https://example.org/notes/
  changesite build https://github.com/etcd-io/etcd`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			b, report := startBuild(options, sources)
			err := b.MakeFolder(cmd.Context())
			report.problems(b, false)
			if err != nil {
				return err
			}
			if verbose {
				report.timings(b)
			}
			report.adviseOnDates(b)
			report.summary(b)
			return nil
		}),
	}
	addSourceFlags(cmd, &options)
	addBaseURLFlag(cmd, &options.BaseURL)
	cmd.Flags().StringVarP(&options.Output, "output", "o", "public", "write the site to `DIR`")
	addDiscardEditsFlag(cmd, &options.DiscardEdits)
	cmd.Flags().BoolVarP(&verbose, "verbose", "v", false, "show how long each stage took")
	return cmd
}
