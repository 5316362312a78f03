package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"changesite/internal/build"
	"changesite/internal/changelog/version"
	"changesite/internal/config"
)

// addSourceFlags gives a command the flags of all that read sources.
func addSourceFlags(cmd *cobra.Command, options *build.Options) {
	flags := cmd.Flags()
	flags.StringVarP(&options.Config, "config", "c", "", "read settings from `FILE`")
	flags.StringArrayVar(&options.Facts, "facts", nil, "also read advisories, API tables or support dates from `PATH` (repeatable)")
	flags.StringSliceVar(&options.Packages, "packages", nil, "the `NAMES` of the packages in --facts that are this product")
	flags.Var(checkedFlag{&options.Release, checkVersion}, "release", "the `VERSION` of a file that has no version heading")
	flags.StringVar(&options.Previous, "previous", "", "keep old links working: `DIR|URL` is the site as last published")
	flags.BoolVar(&options.Offline, "offline", false, "use cached copies of git sources, and no network")
	flags.BoolVar(&options.Strict, "strict", false, "fail on warnings")
}

func addBaseURLFlag(cmd *cobra.Command, baseURL *string) {
	cmd.Flags().Var(checkedFlag{baseURL, checkBaseURL}, "base-url", "the `URL` that the site is published at")
}

func addDiscardEditsFlag(cmd *cobra.Command, discard *bool) {
	cmd.Flags().BoolVar(discard, "discard-edits", false, "replace files of the site that were edited by hand")
}

// checkedFlag is a text flag whose bad values count as wrong usage.
type checkedFlag struct {
	value *string
	check func(string) error
}

func (f checkedFlag) String() string { return *f.value }

func (f checkedFlag) Type() string { return "string" }

func (f checkedFlag) Set(value string) error {
	*f.value = value
	return f.check(value)
}

func checkVersion(value string) error {
	if _, ok := version.Parse(value); !ok && value != "" {
		return errors.New("write a version, such as v1.2.0")
	}
	return nil
}

func checkBaseURL(value string) error {
	if !config.IsBaseURL(value) {
		return fmt.Errorf("not a site's address. %s", config.BaseURLHint)
	}
	return nil
}

var checkFormat = oneOf("markdown", "json")

func oneOf(choices ...string) func(string) error {
	return func(value string) error {
		if last := len(choices) - 1; !slices.Contains(choices, value) {
			return fmt.Errorf("write %s or %s", strings.Join(choices[:last], ", "), choices[last])
		}
		return nil
	}
}
