package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"changesite/internal/build"
	"changesite/internal/diag"
)

// reporter writes a build's progress and problems to standard error.
type reporter struct {
	out      io.Writer
	start    time.Time
	terminal bool

	lock  sync.Mutex
	shown string // the progress line
}

// startBuild returns a build that reports its progress.
func startBuild(options build.Options, sources []string) (*build.Build, *reporter) {
	r := &reporter{out: os.Stderr, start: time.Now(), terminal: term.IsTerminal(int(os.Stderr.Fd()))}
	options.Sources = sources
	if r.terminal {
		options.Progress = r.progress
	}
	return &build.Build{Options: options}, r
}

var stageNames = map[string]string{
	"read":    "Reading sources",
	"parse":   "Parsing",
	"git":     "Reading commits",
	"effects": "Reading effects",
	"dedupe":  "Grouping notes",
	"catalog": "Indexing",
	"link":    "Reading the link history",
	"render":  "Writing pages",
	"commit":  "Finishing",
}

func (r *reporter) progress(stage string, done, total int) {
	line := stageNames[stage] + "…"
	if total > 0 {
		line += fmt.Sprintf(" %d%%", 100*done/total)
	}
	r.show(line)
}

// show replaces the progress line. It erases with spaces, which work in every terminal.
func (r *reporter) show(line string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	if line != r.shown {
		fmt.Fprintf(r.out, "\r%s\r%s", strings.Repeat(" ", len(r.shown)), line)
		r.shown = line
	}
}

// summarized is how many warnings, and how many notices, a build lists.
const summarized = 3

// problems lists what a build found: all of it, or the first few of each severity.
func (r *reporter) problems(b *build.Build, all bool) {
	r.show("")
	for _, group := range []struct {
		severity diag.Severity
		noun     string
	}{{diag.Notice, "notice"}, {diag.Warning, "warning"}} {
		found := b.Problems.Of(group.severity)
		shown := found
		if !all && !b.Strict {
			shown = found[:min(len(found), summarized)]
		}
		for _, problem := range shown {
			fmt.Fprintln(r.out, problem)
		}
		if len(shown) < len(found) {
			fmt.Fprintf(r.out, "%s in all; `changesite check` lists them.\n", count(len(found), group.noun))
		}
	}
}

func (r *reporter) timings(b *build.Build) {
	for _, timing := range b.Timings {
		fmt.Fprintf(r.out, "%-8s %6d ms\n", timing.Stage, timing.Took.Milliseconds())
	}
	files := b.Counts.Files
	fmt.Fprintf(r.out, "files: %d written, %d unchanged, %d removed\n", files.Written, files.Unchanged, files.Removed)
}

func (r *reporter) adviseOnDates(b *build.Build) {
	if n := b.Counts.Undated; n > 0 {
		fmt.Fprintf(r.out, "Feeds leave out %s with no date. Put dates in the headings (## 1.2.0 - 2025-04-16) "+
			"or under `dates` in the config, or build from a git repository with tags.\n", count(n, "release"))
	}
}

// summary writes the line that a build ends with.
func (r *reporter) summary(b *build.Build) {
	if len(b.Found) > 0 {
		fmt.Fprintf(r.out, "Found the notes in %s\n", diag.Printable(diag.Some(b.Found, filepath.ToSlash)))
	}
	if b.HistoryBranch != "" {
		fmt.Fprintf(r.out, "Kept the links of the site on %s\n", diag.Printable(b.HistoryBranch))
	}
	c := b.Counts
	fmt.Fprintf(r.out, "%s, %s, %s, %s in %.2fs\n", count(c.Releases, "release"), count(c.Notes, "note"),
		count(c.Changes, "change"), count(c.Pages, "page"), time.Since(r.start).Seconds())
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
