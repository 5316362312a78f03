package main

import (
	"io"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/diag"
	"changesite/internal/export/notes"
	"changesite/internal/links/linked"
)

func notesCommand() *cobra.Command {
	var options build.Options
	var product string
	format := "markdown"
	formats := map[string]func(notes.Release) string{
		"markdown": notes.Release.Markdown, "text": notes.Release.Text, "html": notes.Release.HTML,
	}
	cmd := &cobra.Command{
		Use:   "notes VERSION [SOURCE...]",
		Short: "Print one release as its authors wrote it",
		Long:  `Print one release as its authors wrote it. VERSION may also be "latest", "unreleased" or the name of a tag.`,
		Example: `  changesite notes v1.2.0 | gh release create v1.2.0 --notes-file -
  changesite notes latest --format text`,
		Args: cobra.MinimumNArgs(1),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			b, warn, err := load(cmd, options, args[1:])
			defer warn()
			if err != nil {
				return err
			}
			products := b.Products
			if product != "" {
				named, err := b.Product(product)
				if err != nil {
					return err
				}
				products = []*linked.Product{named}
			}
			release, err := notes.Find(products, args[0])
			if err != nil {
				return err
			}
			if len(b.Found) > 0 && release.Product.IsStopgap(release.Release) {
				return diag.Errorf(diag.Position{}, "the changelog has no notes for %s", release.Version).
					WithHint("Add them. To print its commits instead, run `changesite notes %s commits:.`.", args[0])
			}
			if len(release.Body.Blocks) == 0 && release.Announcement == nil {
				cmd.PrintErrln(diag.Noticef(release.Position(), "%s has no notes", release.Version))
			}
			_, err = io.WriteString(cmd.OutOrStdout(), diag.Printable(formats[format](release)))
			return err
		}),
	}
	addSourceFlags(cmd, &options)
	addBaseURLFlag(cmd, &options.BaseURL)
	cmd.Flags().Var(checkedFlag{&format, oneOf("markdown", "text", "html")}, "format", "print `markdown|text|html`")
	cmd.Flags().StringVar(&product, "product", "", "print a release of the product `NAME`")
	return cmd
}
