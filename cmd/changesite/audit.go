package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"changesite/internal/build"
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
			b, err := load(cmd, options, args[1:])
			if err != nil {
				return err
			}
			p, err := b.Product(product)
			if err != nil {
				return err
			}
			result, err := upgrade.NewAudit(p.Catalog, args[0], to)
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
			return failOn.check(result)
		}),
	}
	addSourceFlags(cmd, &options)
	cmd.Flags().StringVar(&to, "to", "", "audit the upgrade to `VERSION`")
	cmd.Flags().StringArrayVar(&against, "against", nil, "check the file or folder at `PATH`, or - for standard input; may be repeated")
	cmd.Flags().Var(&failOn, "fail-on", "exit with 3 on finding `advisory|removed|deprecated`; may be repeated")
	cmd.Flags().Var(checkedFlag{&format, checkFormat}, "format", "print `markdown|json`")
	cmd.Flags().StringVar(&product, "product", "", "audit a release of the product `NAME`")
	return cmd
}

// failures has what --fail-on may name, and how to tell that an audit found it.
var failures = map[string]func(*upgrade.Audit) bool{
	"advisory":   func(a *upgrade.Audit) bool { return len(a.Open()) > 0 },
	"removed":    func(a *upgrade.Audit) bool { return a.Findings.Has(upgrade.Removal) },
	"deprecated": func(a *upgrade.Audit) bool { return a.Findings.Has(upgrade.Deprecation) },
}

type failOnFlag []string

func (f *failOnFlag) String() string { return strings.Join(*f, ",") }

func (f *failOnFlag) Type() string { return "string" }

func (f *failOnFlag) Set(value string) error {
	for name := range strings.SplitSeq(value, ",") {
		if failures[name] == nil {
			return errors.New("write advisory, removed or deprecated")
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

// check fails on an announced removal too, as many real ones never get another note. It then says that it knows no more.
func (f *failOnFlag) check(audit *upgrade.Audit) error {
	found := slices.DeleteFunc(slices.Clone(*f), func(name string) bool { return !failures[name](audit) })
	if len(found) == 0 {
		return nil
	}
	message := "the audit found what --fail-on " + found[0] + " names"
	if found[0] == "removed" && audit.Findings.IsOnlyAnnounced() {
		message += ": a removal that was announced, but is not confirmed"
	}
	return matchError(message)
}

// matchError says that an audit found what --fail-on names.
type matchError string

func (e matchError) Error() string { return string(e) }
