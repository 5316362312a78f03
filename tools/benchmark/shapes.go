package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/tabwriter"
)

// shape is an input that could make a cost grow faster than the input does.
type shape struct {
	name string
	size int // the larger of the two that are built; the other is a quarter of it
	// files returns the project. One with a file under before/ is built twice
	// into the same folder, and only the second build is measured.
	files func(n int) map[string]string
}

const (
	firstLine  = "# 1.0.0\n\n"
	settings   = "changesite.yaml"
	changelog  = "CHANGELOG.md"
	beforeEdit = "before/" + changelog
)

var shapes = []shape{
	{"releases that list one PR", 2000, func(n int) map[string]string {
		return only(repeat(n, "# 1.0.%[1]d\n\n- The broker no longer leaks sockets after a handshake (#7, @a)\n\n"))
	}},
	{"CVEs in one note", 4000, func(n int) map[string]string {
		return only(firstLine + "- Fixes" + repeat(n, " CVE-2099-1%04[1]d") + "\n")
	}},
	{"releases that each fix a CVE", 2000, func(n int) map[string]string {
		return only(repeat(n, "# 1.%[1]d.0\n\n- Fixes CVE-2099-1%04[1]d in the %[2]s\n\n"))
	}},
	{"series that each fix one CVE", 1000, func(n int) map[string]string {
		return only(repeat(n, "# 1.%[1]d.0\n\n- Fixes CVE-2099-10000 in the %[2]s (#%[1]d)\n\n"))
	}},
	{"reverts of one PR", 2000, func(n int) map[string]string {
		return only(repeat(n, "# 2.%[1]d.0\n\n- Revert #7 for the %[2]s (#1%04[1]d)\n\n") + firstLine + "- Remove the `--port` flag (#7)\n")
	}},
	{"code names in three notes", 1000, func(n int) map[string]string {
		names := repeat(n, " `--%[2]s`,")
		return only(firstLine + "- Add" + names + " (#1)\n- Deprecate" + names + " (#2)\n- Remove" + names + " (#3)\n")
	}},
	{"SIGs on one note", 1000, func(n int) map[string]string {
		return only(firstLine + "- Fix it (#1, @a) [SIG " + repeat(n, "X%[2]s, ") + "Node]\n")
	}},
	{"products", 1000, func(n int) map[string]string {
		files := map[string]string{}
		for i := range n {
			files["packages/"+word(i)+"/"+changelog] = firstLine + "- Add a " + word(i) + " (#1)\n"
		}
		return files
	}},
	{"notes that credit one PR", 10_000, func(n int) map[string]string {
		return only(firstLine + repeat(n, "- Tidy the %[2]s (#7, @a)\n"))
	}},
	{"notes reworded since the last build", 2000, func(n int) map[string]string {
		return map[string]string{
			beforeEdit: firstLine + repeat(n, "- Add support for the %[2]s queue to the broker\n"),
			changelog:  firstLine + repeat(n, "- Added support for %[2]s queues to the broker\n"),
		}
	}},
	{"match corrections", 2000, func(n int) map[string]string {
		return map[string]string{
			changelog: firstLine + repeat(n, "- Tidy the %[2]s queue (#%[1]d)\n"),
			settings:  "notes:\n" + repeat(n, "  - {match: the %[2]s queue, action_required: true}\n"),
		}
	}},
	{"PRs in one separate", 4000, func(n int) map[string]string {
		return map[string]string{
			changelog: firstLine + repeat(n, "- Tidy the %[2]s queue (#%[1]d)\n"),
			settings:  "separate:\n  - [" + strings.TrimSuffix(repeat(n, "%[1]d, "), ", ") + "]\n",
		}
	}},
	{"fences that a lexer never ends", 200, func(n int) map[string]string {
		return only(firstLine + repeat(n, "- Run %[2]s:\n  ```jungle\n  foo(\"%[2]s\")\n  ```\n  ```jsonata\n  `%[2]s\n  ```\n"))
	}},
}

func only(text string) map[string]string { return map[string]string{changelog: text} }

// repeat fills in a pattern for each number from n down to 1, and a word for that number.
func repeat(n int, pattern string) string {
	var b strings.Builder
	for i := n; i > 0; i-- {
		fmt.Fprintf(&b, pattern, i, word(i))
	}
	return b.String()
}

// word returns a different word of letters for each number.
func word(i int) string {
	return "q" + strings.Map(func(digit rune) rune { return rune("bcdfghjklm"[digit-'0']) }, strconv.Itoa(i)) + "o"
}

// measureShapes builds each shape at two sizes, and prints how its costs grow.
func (b *benchmark) measureShapes() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 3, ' ', 0)
	fmt.Fprintln(table, "four times the\tup to\tprocessor time\toutput\tpeak memory")
	for _, s := range shapes {
		small, err := b.shapeJob(s, s.size/4)
		if err != nil {
			return err
		}
		large, err := b.shapeJob(s, s.size)
		if err != nil {
			return err
		}
		if err := runInTurn(b.rounds, small, large); err != nil {
			return err
		}
		if large.costs[0].Refused {
			fmt.Fprintf(table, "%s\t%d\trefused in %.2f s\t\t%.0f MiB\n", s.name, s.size, large.seconds(), large.mebibytes())
		} else {
			fmt.Fprintf(table, "%s\t%d\t%.1f times, %.2f s\t%.1f times, %.0f MB\t%.0f MiB\n", s.name, s.size,
				large.processor()/small.processor(), large.processor(),
				float64(large.bytes)/float64(small.bytes), float64(large.bytes)/1e6, large.mebibytes())
		}
		if err := os.RemoveAll(filepath.Join(b.dir, "shape")); err != nil {
			return err
		}
	}
	return table.Flush()
}

func (b *benchmark) shapeJob(s shape, n int) (*job, error) {
	dir := filepath.Join(b.dir, "shape", strconv.Itoa(n))
	project, output := filepath.Join(dir, "project"), filepath.Join(dir, "site")
	files := s.files(n)
	files[settings] += "title: Shape\n"
	j := &job{name: fmt.Sprint(n, " ", s.name), output: output, mayRefuse: true}
	j.command = []string{b.changesite, "build", "-o", output, "-c", filepath.Join(project, settings)}
	if earlier, edited := files[beforeEdit]; edited {
		delete(files, beforeEdit)
		j.before = []string{b.changesite, "build", "-o", output, filepath.Join(dir, beforeEdit)}
		files["../"+beforeEdit] = earlier
	}
	for name, text := range files {
		if err := writeFile(filepath.Join(project, filepath.FromSlash(name)), text); err != nil {
			return nil, err
		}
	}
	return j, nil
}
