package main

import (
	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/export"
	"changesite/internal/upgrade"
)

func diffCommand() *cobra.Command {
	var options build.Options
	var filter upgrade.Filter
	var product string
	format := "markdown"
	cmd := &cobra.Command{
		Use:   "diff FROM TO [SOURCE...]",
		Short: "Print what an upgrade brings, with each change once",
		Example: `  changesite diff v1.17.5 v1.18.0 CHANGELOG/
  changesite diff v1.25.3+k3s1 latest --component node --action-required
  changesite diff 5.0.0 6.1.0 --product create-vite --format json`,
		Args: cobra.MinimumNArgs(2),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			b, warn, err := load(cmd, options, args[2:])
			defer warn()
			if err != nil {
				return err
			}
			p, err := b.Product(product)
			if err != nil {
				return err
			}
			name := upgrade.ProductName(p.Catalog)
			compared, err := upgrade.Compare(p.Catalog, upgrade.VersionIn(args[0], name), upgrade.VersionIn(args[1], name))
			if err != nil {
				return err
			}
			diff := export.Diff{Diff: compared, Product: p}
			if diff.Filter, err = filter.Resolve(p.Catalog, p.SIGNoun()); err != nil {
				return err
			}
			if format == "json" {
				return diff.WriteJSON(cmd.OutOrStdout())
			}
			return diff.WriteMarkdown(cmd.OutOrStdout())
		}),
	}
	addSourceFlags(cmd, &options)
	addBaseURLFlag(cmd, &options.BaseURL)
	flags := cmd.Flags()
	flags.Var(checkedFlag{&format, checkFormat}, "format", "print `markdown|json`")
	flags.StringVar(&product, "product", "", "compare releases of the product `NAME`")
	flags.StringVar(&filter.Kind, "kind", "", "list only changes of this `KIND`")
	flags.StringVar(&filter.SIG, "component", "", "list only changes of the component `NAME`")
	flags.StringVar(&filter.SIG, "sig", "", "the same as --component `NAME`, as Kubernetes calls it")
	cmd.MarkFlagsMutuallyExclusive("component", "sig")
	flags.StringVar(&filter.Text, "text", "", "list only changes that have all these `WORDS`")
	flags.BoolVar(&filter.ActionRequired, "action-required", false, "list only changes that require action")
	flags.BoolVar(&filter.Security, "security", false, "list only security fixes")
	flags.BoolVar(&filter.Removals, "removals", false, "list only removals and deprecations")
	return cmd
}
