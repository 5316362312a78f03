package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/diag"
	"changesite/internal/export"
	"changesite/internal/upgrade"
)

func auditCommand() *cobra.Command {
	var options build.Options
	var product, to string
	var against []string
	var failOn failOnFlag
	format := "markdown"
	cmd := &cobra.Command{
		Use:   "audit VERSION [SOURCE...]",
		Short: "Print the known issues of a version, and what an upgrade breaks in your files",
		Example: `  changesite audit v1.25.3 CHANGELOG/
  changesite audit v1.25.3+k3s1 --to v1.27.x --fail-on advisory
  helm template . | changesite audit v1.24.9 --to v1.28.4 --against - --fail-on removed`,
		Args: cobra.MatchAll(cobra.MinimumNArgs(1), func(*cobra.Command, []string) error { return failOn.checkNeeds(against) }),
		RunE: work(func(cmd *cobra.Command, args []string) error {
			b, warn, err := load(cmd, options, args[1:])
			defer warn()
			if err != nil {
				return err
			}
			p, err := b.Product(product)
			if err != nil {
				return err
			}
			name := upgrade.ProductName(p.Catalog)
			result, err := upgrade.NewAudit(p.Catalog, upgrade.VersionIn(args[0], name), upgrade.VersionIn(to, name))
			if err != nil {
				return err
			}
			if against != nil {
				if err := result.CheckFiles(cmd.Context(), p.Catalog, against, cmd.InOrStdin()); err != nil {
					return err
				}
			}
			report := export.Audit{Audit: result, Product: p}
			if product == "" {
				for _, other := range b.Products[1:] {
					report.Others = append(report.Others, other.Name)
				}
			}
			write := report.WriteMarkdown
			if format == "json" {
				write = report.WriteJSON
			}
			if err := write(cmd.OutOrStdout()); err != nil {
				return err
			}
			return failOn.check(result, cmd.ErrOrStderr())
		}),
	}
	addSourceFlags(cmd, &options)
	cmd.Flags().StringVar(&to, "to", "", "audit the upgrade to `VERSION`")
	cmd.Flags().StringArrayVar(&against, "against", nil, "check the file or folder at `PATH`, or - for standard input; may be repeated")
	cmd.Flags().Var(&failOn, "fail-on", "exit with 3 on finding `advisory|removed|announced|deprecated`; may be repeated")
	cmd.Flags().Var(checkedFlag{&format, checkFormat}, "format", "print `markdown|json`")
	cmd.Flags().StringVar(&product, "product", "", "audit a release of the product `NAME`")
	return cmd
}

// failure is something that --fail-on may name.
type failure struct {
	reason  string
	isFound func(*upgrade.Audit) bool
}

var failures = map[string]failure{
	"advisory":   {"this version has known security issues", func(a *upgrade.Audit) bool { return len(a.Open()) > 0 }},
	"removed":    inFiles(upgrade.StatedRemovals, "removed"),
	"announced":  inFiles(upgrade.AnnouncedRemovals, "removed, or due to be"),
	"deprecated": inFiles(upgrade.Deprecations, "deprecated or removed"),
}

func inFiles(group upgrade.Group, state string) failure {
	return failure{"your files use something that is " + state, func(a *upgrade.Audit) bool { return a.Findings.Has(group) }}
}

type failOnFlag []string

func (f *failOnFlag) String() string { return strings.Join(*f, ",") }

func (f *failOnFlag) Type() string { return "string" }

func (f *failOnFlag) Set(value string) error {
	for name := range strings.SplitSeq(value, ",") {
		if _, known := failures[name]; !known {
			return errors.New("write advisory, removed, announced or deprecated")
		}
		*f = append(*f, name)
	}
	return nil
}

// checkNeeds refuses a check that could never fail.
func (f *failOnFlag) checkNeeds(against []string) error {
	if i := slices.IndexFunc(*f, func(name string) bool { return name != "advisory" }); i >= 0 && against == nil {
		return errors.New("--fail-on " + (*f)[i] + " needs files to check: name them with --against")
	}
	return nil
}

// check returns an error if the audit found what the flag names. A removal that is only announced is
// no removal, as many are put off. Many others come true, so it does not pass in silence either.
func (f *failOnFlag) check(audit *upgrade.Audit, warnings io.Writer) error {
	if i := slices.IndexFunc(*f, func(name string) bool { return failures[name].isFound(audit) }); i >= 0 {
		return matchError(failures[(*f)[i]].reason + " (--fail-on " + (*f)[i] + ")")
	}
	if slices.Contains(*f, "removed") && failures["announced"].isFound(audit) {
		warning := diag.Warningf(diag.Position{}, "the upgrade may break your files: a removal is announced, but not confirmed")
		fmt.Fprintln(warnings, warning.WithHint("Check it by hand. Use --fail-on announced to fail on these too."))
	}
	return nil
}

// matchError says that an audit found what --fail-on names.
type matchError string

func (e matchError) Error() string { return string(e) }
