// Changesite turns changelogs into a website. Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"changesite/internal/diag"
)

// The exit codes.
const (
	exitFailure = 1
	exitUsage   = 2
	exitMatch   = 3 // an audit found what --fail-on names
)

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once

	root := newRoot()
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	fmt.Fprintln(os.Stderr, diag.Printable(err.Error()))
	if _, matched := errors.AsType[matchError](err); matched {
		return exitMatch
	}
	if _, failed := errors.AsType[failureError](err); failed || ctx.Err() != nil {
		return exitFailure
	}
	fmt.Fprintf(os.Stderr, "  Run `%s --help` for how to use it.\n", command.CommandPath())
	return exitUsage
}

// failureError marks an error from a command's work. Any other is wrong usage.
type failureError struct{ error }

func (e failureError) Unwrap() error { return e.error }

// work adapts a command's work for cobra.
func work(do func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := do(cmd, args); err != nil {
			return failureError{err}
		}
		return nil
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "changesite",
		Short: "Turn changelogs into a website",
		Long: `changesite turns changelogs into a website, with a page for each release and PR,
search, and a comparison of any two versions.

A SOURCE says where the notes are:
  CHANGELOG.md, docs/notes   a file or a folder
  https://host/owner/name    a git repository
  commits:.                  a repository's tags and commits
  github:OWNER/NAME          the releases published there; also gitlab: and gitea:

Without a SOURCE, changesite uses those in changesite.yaml. If there are none, it
looks for a changelog in the current folder, and then for version tags.`,
		Example: `  changesite serve                          preview this project's changelog
  changesite build CHANGELOG.md -o public   write the site
  changesite diff v1.2.0 v1.4.1             what an upgrade brings`,
		Version:       describeBuild(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(buildCommand(), serveCommand(), publishCommand(), checkCommand(), exportCommand(), diffCommand(), auditCommand(),
		notesCommand(), checkLinksCommand(), initCommand(), versionCommand())
	return root
}
