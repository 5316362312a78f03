package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const cliffVersion = "2.14.2"

// installCliff returns the native program, so that the start of Node.js is not counted against it.
func installCliff(tools string) (string, error) {
	prefix := filepath.Join(tools, "git-cliff-"+cliffVersion)
	return install(filepath.Join(prefix, "node_modules", "git-cliff-*", "bin", "git-cliff*"),
		"npm", "install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "git-cliff@"+cliffVersion)
}

// cliffConfig makes git-cliff list every commit, as changesite does. By default it drops those that are not conventional.
const cliffConfig = `[changelog]
body = """
## {{ version | default(value="Unreleased") }}
{% for commit in commits %}- {{ commit.message | split(pat="\n") | first }} ({{ commit.id }})
{% endfor %}"""
[git]
conventional_commits = true
filter_unconventional = false
`

// compareWithCliff times a whole site from a checkout's commits against git-cliff's one file.
func (b *benchmark) compareWithCliff(tools string) error {
	if len(b.sources) != 1 {
		return errors.New("-commits takes one checkout")
	}
	checkout, err := filepath.Abs(b.sources[0])
	if err != nil {
		return err
	}
	count, err := exec.Command("git", "-C", checkout, "rev-list", "--count", "HEAD").Output()
	if err != nil {
		return fmt.Errorf("%s is no checkout: %w", checkout, err)
	}
	cliff, err := installCliff(tools)
	if err != nil {
		return err
	}
	config, file := filepath.Join(b.dir, "cliff.toml"), filepath.Join(b.dir, "CHANGELOG.md")
	if err := writeFile(config, cliffConfig); err != nil {
		return err
	}
	ours := b.changesiteJob("changesite", []string{"commits:" + checkout})
	theirs := &job{name: "git-cliff " + cliffVersion, output: file, command: []string{
		cliff, "--offline", "--no-exec", "--config", config, "--repository", checkout, "--output", file,
	}}
	if err := runInTurn(b.rounds, ours, theirs); err != nil {
		return err
	}
	printTable(os.Stdout, ours, theirs)
	fmt.Printf("\nOn %s commits, changesite makes a site %.1f times as fast as git-cliff writes its file.\n",
		strings.TrimSpace(string(count)), theirs.seconds()/ours.seconds())
	return nil
}
