package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"changesite/internal/assemble/gather"
	"changesite/internal/deploy/previous"
	"changesite/internal/deploy/scaffold"
	"changesite/internal/diag"
	"changesite/internal/links/linkcheck"
	"changesite/internal/links/manifest"
)

func checkLinksCommand() *cobra.Command {
	var siteDir, baseURL string
	var offline bool
	cmd := &cobra.Command{
		Use:   "check-links PATH...",
		Short: "Check your docs' links to a built site",
		Long: `Check the links in Markdown, RST and HTML files that lead into a built site, anchors included.
The site's address is the one that it was built for, unless --base-url gives another.
In a shallow or single-branch clone, it may fetch origin's gh-pages to see which links were published.`,
		Example: `  changesite check-links docs/
  changesite check-links README.md --site public --base-url https://example.org/notes/`,
		Args: cobra.MinimumNArgs(1),
		RunE: work(func(cmd *cobra.Command, paths []string) (err error) {
			if baseURL == "" {
				if baseURL, err = previous.AddressIn(siteDir); err != nil {
					return err
				}
			}
			checked, problems := linkcheck.Check(paths, siteDir, baseURL, linkcheck.Live{
				Read: func() (*manifest.Manifest, error) { return previous.Unfetched(cmd.Context(), ".", offline) },
				Cure: "Run `" + previous.FetchCommand + "`, and build again.",
			})
			if err := cmd.Context().Err(); err != nil {
				return err
			}
			for _, problem := range append(problems.Of(diag.Notice), problems.Of(diag.Warning)...) {
				cmd.PrintErrln(problem)
			}
			if err := problems.Err(); err != nil {
				return err
			}
			cmd.PrintErrf("%s into the site, none dead\n", count(checked, "link"))
			return nil
		}),
	}
	cmd.Flags().StringVar(&siteDir, "site", "public", "look for the built site in `DIR`")
	cmd.Flags().BoolVar(&offline, "offline", false, "use no network, even if the clone lacks the published site's branch")
	addBaseURLFlag(cmd, &baseURL)
	return cmd
}

func initCommand() *cobra.Command {
	action := buildAction
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a config and a GitHub Pages workflow for this project",
		Example: `  changesite init && changesite serve
  changesite init --action owner/changesite@v1.0.0`,
		Args: cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			result, err := scaffold.Init(".", gather.Changelogs(cmd.Context()), scaffold.Action(action))
			for _, file := range result.Created {
				cmd.PrintErrln("created", file)
			}
			for _, file := range result.Kept {
				cmd.PrintErrln("kept", file, "as it is")
			}
			if result.Blank != "" {
				cmd.PrintErrln(blankWorkflow(result.Blank))
			} else if len(result.Created) > 0 {
				cmd.PrintErrln(`To publish, set the source to "GitHub Actions" in the repository's Settings > Pages, and push.`)
			}
			return err
		}),
	}
	cmd.Flags().Var(checkedFlag{&action, scaffold.CheckAction}, "action", "have the workflow get changesite from `OWNER/NAME[@REF]`")
	return cmd
}

func blankWorkflow(file string) diag.Problem {
	at := diag.Position{File: file}
	return diag.Warningf(at, "this workflow cannot run yet: it does not say which GitHub repository to get changesite from").
		WithHint("Run `changesite init --action OWNER/NAME`, or set CHANGESITE_REPOSITORY there. `changesite publish` needs no workflow.")
}

func versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print changesite's version",
		Example: "  changesite version",
		Args:    cobra.NoArgs,
		RunE: work(func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "changesite", describeBuild())
			return err
		}),
	}
}
