package main

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"changesite/internal/source"
)

// Each copy's numbers start above those of any real project.
const (
	majorStep = 100
	prStep    = 1_000_000
)

// In each pattern, the second group is the number to raise.
var (
	majorNumber = regexp.MustCompile(`(^|[^\d.])(\d{1,6})(\.\d+(?:\.\d+)*(?:-[\w.]+)?)`)
	prNumber    = regexp.MustCompile(`((?:^|[^&])#|/pull/|/issues/|/merge_requests/|\bGH-)(\d{1,7})(\b)`)
	heading     = regexp.MustCompile(`(?m)^#+ .*$|^.+\n(?:=+|-+)$`)
)

// multiply writes that many copies of the Markdown sources to dir. The copies
// have the same sentences under other versions and PR numbers, which is the
// hardest case for finding repeated changes.
func multiply(sources []string, dir string, times int) error {
	for _, location := range sources {
		set, problems := source.Load(context.Background(), source.Spec{Location: location}, source.Options{})
		if err := problems.Err(); err != nil {
			return err
		}
		for _, file := range set.Files {
			if path.Ext(file.Path) == ".json" {
				return fmt.Errorf("%s: only Markdown can be multiplied", file.Name)
			}
			for n := range times {
				name := filepath.Join(dir, filepath.FromSlash(copyName(file.Path, n)))
				if err := writeFile(name, copyText(file.Text, n)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func copyName(name string, n int) string {
	if raised := raise(majorNumber, name, n*majorStep); n == 0 || raised != name {
		return raised
	}
	return fmt.Sprintf("%s-%d.md", strings.TrimSuffix(name, path.Ext(name)), n*majorStep)
}

func copyText(text string, n int) string {
	text = heading.ReplaceAllStringFunc(text, func(line string) string { return raise(majorNumber, line, n*majorStep) })
	return raise(prNumber, text, n*prStep)
}

func raise(pattern *regexp.Regexp, text string, by int) string {
	return pattern.ReplaceAllStringFunc(text, func(match string) string {
		groups := pattern.FindStringSubmatch(match)
		number, _ := strconv.Atoi(groups[2]) // the pattern bounds its length
		return groups[1] + strconv.Itoa(number+by) + groups[3]
	})
}
