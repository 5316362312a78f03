package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/diag"
	"changesite/internal/review"
	"changesite/internal/review/base"
)

// check is what the command line asks of `check`.
type check struct {
	build.Options
	base        string
	requireNote bool
	format      string
}

func checkCommand() *cobra.Command {
	c := check{format: "text"}
	cmd := &cobra.Command{
		Use:   "check [SOURCE...]",
		Short: "Check the notes for problems, without writing a site",
		Example: `  changesite check
  changesite check CHANGELOG.md --strict
  changesite check --base origin/main --require-note`,
		PreRunE: func(*cobra.Command, []string) error {
			if c.requireNote && c.base == "" {
				return errors.New("--require-note needs --base, such as --base origin/main")
			}
			return nil
		},
		RunE: work(func(cmd *cobra.Command, sources []string) error {
			if c.base == "" && c.format == "text" {
				return c.listProblems(cmd.Context(), sources)
			}
			return c.report(cmd, c.review(cmd.Context(), sources))
		}),
	}
	addSourceFlags(cmd, &c.Options)
	flags := cmd.Flags()
	flags.StringVar(&c.base, "base", "", "check only what has changed since the git `REF`, such as origin/main")
	flags.BoolVar(&c.requireNote, "require-note", false, "with --base, fail if no note is added")
	flags.Var(checkedFlag{&c.format, oneOf("text", "github", "json")}, "format", "print `text|github|json`")
	return cmd
}

// makePages writes nothing. Only making the pages shows what is wrong in a theme.
func makePages(ctx context.Context, b *build.Build) error {
	err := b.Make(ctx, func(string, []byte) error { return nil })
	b.Problems = append(b.Problems, b.Doubts...)
	return err
}

func (c check) listProblems(ctx context.Context, sources []string) error {
	b, report := startBuild(c.Options, sources)
	err := makePages(ctx, b)
	report.problems(b, true)
	if report.reading(b); err == nil {
		report.summary(b)
	}
	return err
}

// review returns any failure among the review's problems, so that every format tells of it.
func (c check) review(ctx context.Context, sources []string) *review.Review {
	c.Strict = false // only the review knows which warnings are new
	b, report := startBuild(c.Options, sources)
	defer report.show("")
	if c.base == "" {
		err := makePages(ctx, b)
		return review.WithoutBase(review.Site{Products: b.Products, Problems: slices.Concat(b.Problems, diag.ListOf(err))})
	}
	var r *review.Review
	from, err := base.Find(ctx, c.base, c.Offline)
	if err == nil {
		r, err = b.Review(ctx, from)
	}
	if err != nil {
		return &review.Review{Problems: diag.ListOf(err)}
	}
	if c.requireNote {
		r.RequireNote(b.Products[0])
	}
	return r
}

func (c check) report(cmd *cobra.Command, r *review.Review) (err error) {
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	switch c.format {
	case "json":
		err = r.WriteJSON(cmd.OutOrStdout())
	case "github":
		top := cmp.Or(base.TopFolder(cmd.Context()), ".")
		err = errors.Join(r.WriteAnnotations(cmd.OutOrStdout(), top), appendJobSummary(r))
	default:
		err = r.WriteText(cmd.OutOrStdout())
		for _, problem := range slices.Concat(r.Problems.Of(diag.Notice), r.Problems.Of(diag.Warning)) {
			cmd.PrintErrln(problem)
		}
	}
	if err = errors.Join(err, r.Problems.Err()); err != nil {
		return err
	}
	if c.base != "" {
		cmd.PrintErrln(r.Summary())
	}
	if warnings := len(r.Problems.Of(diag.Warning)); c.Strict && warnings > 0 {
		return fmt.Errorf("--strict allows no warnings, and there are %d", warnings)
	}
	return nil
}

// appendJobSummary writes to the file that GitHub Actions shows on a run's page, if it names one.
func appendJobSummary(r *review.Review) error {
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	if name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	return errors.Join(r.WriteMarkdown(file), file.Close())
}
