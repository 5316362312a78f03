package main

import (
	"context"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/deploy/publish"
)

func publishCommand() *cobra.Command {
	var options build.Options
	target := publish.Options{Dir: "."}
	cmd := &cobra.Command{
		Use:   "publish [SOURCE...]",
		Short: "Build the site, and push it to a branch",
		Long: `Build the site, commit it on top of a branch of a remote, and push that with your own git.
The link history is read from the branch. The work tree, the index and local branches stay as they are.`,
		Example: `  changesite publish
  changesite publish --dry-run
  changesite publish --remote upstream --branch pages --base-url https://example.org/notes/`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			var b *build.Build // the last one: a lost race means another
			var report *reporter
			result, err := publish.Publish(cmd.Context(), target, func(ctx context.Context, last publish.Last, write func(string, []byte) error) error {
				options.History, options.Address = last.History, last.Address
				b, report = startBuild(options, sources)
				return b.Make(ctx, write)
			})
			if b != nil {
				report.problems(b, false)
			}
			if err != nil {
				return err
			}
			report.adviseOnDates(b)
			report.summary(b)
			reportPublished(cmd, target, result, b.URLs.Address())
			return nil
		}),
	}
	addSourceFlags(cmd, &options)
	addBaseURLFlag(cmd, &options.BaseURL)
	cmd.Flags().StringVar(&target.Remote, "remote", "origin", "push to the remote `NAME`, or to a URL")
	cmd.Flags().StringVar(&target.Branch, "branch", "gh-pages", "put the site on the branch `NAME`")
	cmd.Flags().BoolVar(&target.DryRun, "dry-run", false, "say what would change, and push nothing")
	return cmd
}

func reportPublished(cmd *cobra.Command, target publish.Options, result publish.Result, address string) {
	written := count(result.Written, "file")
	switch {
	case !result.Changed():
		cmd.PrintErrf("%s is up to date: nothing to publish\n", target)
	case target.DryRun:
		cmd.PrintErrf("Dry run: %s would have %s written and %d removed\n", target, written, result.Removed)
	default:
		cmd.PrintErrf("Pushed %.12s to %s: %s written, %d removed\n", result.Commit, target, written, result.Removed)
	}
	if address == "" {
		cmd.PrintErrln("Nothing tells the site's address. Give it with --base-url, or as `base_url` in the config.")
	} else {
		cmd.PrintErrln("The site's address is", address)
	}
	if result.Created && !target.DryRun {
		cmd.PrintErrf("The branch is new. On GitHub, choose %s as the source in Settings > Pages.\n", target.Branch)
	}
}
