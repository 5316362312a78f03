package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/deploy/previous"
	"changesite/internal/deploy/publish"
	"changesite/internal/diag"
)

func publishCommand() *cobra.Command {
	var options build.Options
	target := publish.Options{Dir: "."}
	cmd := &cobra.Command{
		Use:   "publish [SOURCE...]",
		Short: "Build the site, and push it to a branch",
		Long: `Build the site, and push it as a new commit to a branch (gh-pages by default), using your own git.
Links to the site that is already there keep working. Your files and local branches are not changed.`,
		Example: `  changesite publish
  changesite publish --dry-run
  changesite publish --remote upstream --branch pages --base-url https://example.org/notes/`,
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			var b *build.Build // the last build; there is another each time someone else pushes first
			var report *reporter
			makeSite := func(ctx context.Context, last publish.Last, write func(string, []byte) error) error {
				options.History, options.Published, options.Address = last.History, last.Releases, last.Address
				b, report = startBuild(options, sources)
				return b.Make(ctx, write)
			}
			result, err := publish.Publish(cmd.Context(), target, makeSite)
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
	cmd.Flags().StringVar(&target.Remote, "remote", previous.DefaultRemote, "push to the remote `NAME`, or to a URL")
	cmd.Flags().StringVar(&target.Branch, "branch", previous.DefaultBranch, "put the site on the branch `NAME`")
	cmd.Flags().BoolVar(&target.DryRun, "dry-run", false, "say what would change, and push nothing")
	cmd.Flags().BoolVar(&target.ShareBranch, "share-branch", false, "add the site to a branch that holds other files")
	cmd.Flags().BoolVar(&target.AllowOlder, "allow-older", false, "publish even from a clone that is older than the site")
	addDiscardEditsFlag(cmd, &target.DiscardEdits)
	return cmd
}

func reportPublished(cmd *cobra.Command, target publish.Options, result publish.Result, address string) {
	written := count(result.Written, "file")
	var releases string
	if len(result.Added) > 0 {
		releases += "; adds " + publish.List(result.Added)
	}
	if len(result.Withdrawn) > 0 { // all of them, as this is a loss
		releases += "; withdraws " + diag.Printable(strings.Join(result.Withdrawn, ", "))
	}
	switch {
	case !result.Changed():
		cmd.PrintErrf("%s is up to date: nothing to publish\n", target)
	case target.DryRun:
		cmd.PrintErrf("Dry run: %s would have %s written and %d removed%s\n", target, written, result.Removed, releases)
	default:
		cmd.PrintErrf("Pushed %.12s to %s: %s written, %d removed%s\n", result.Commit, target, written, result.Removed, releases)
	}
	if address == "" {
		cmd.PrintErrln("The site's address is unknown. Set it with --base-url, or as `base_url` in the config.")
	} else {
		cmd.PrintErrln("The site's address is", address)
	}
	if result.Created && !target.DryRun {
		cmd.PrintErrf("The branch is new. On GitHub, choose %s as the source in Settings > Pages.\n", target.Branch)
	}
}
