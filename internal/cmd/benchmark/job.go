package main

import (
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"
)

// job is a command that fills a folder, and what each run of it cost.
type job struct {
	name    string
	command []string
	output  string

	costs        []cost
	pages, files int
}

// runInTurn runs each job once a round, so that a busy moment of the machine
// falls on all alike. Every run starts without its output.
func runInTurn(rounds int, jobs ...*job) error {
	for round := range rounds {
		for _, j := range jobs {
			if err := os.RemoveAll(j.output); err != nil {
				return err
			}
			spent, err := measure(j.command)
			if err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			log.Printf("round %d: %s took %.2f s", round+1, j.name, spent.Seconds)
			j.costs = append(j.costs, spent)
			if err := j.countOutput(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (j *job) countOutput() error {
	j.pages, j.files = 0, 0
	return filepath.WalkDir(j.output, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			j.files++
			if filepath.Ext(path) == ".html" {
				j.pages++
			}
		}
		return err
	})
}

// inSequence sums up two jobs of which one runs after the other.
func inSequence(name string, first, second *job) *job {
	both := &job{name: name, pages: first.pages + second.pages, files: first.files + second.files}
	for round, a := range first.costs {
		b := second.costs[round]
		both.costs = append(both.costs, cost{Seconds: a.Seconds + b.Seconds, PeakBytes: max(a.PeakBytes, b.PeakBytes)})
	}
	return both
}

func (j *job) seconds() float64 { return j.median(func(c cost) float64 { return c.Seconds }) }

func (j *job) mebibytes() float64 {
	return j.median(func(c cost) float64 { return float64(c.PeakBytes) / (1 << 20) })
}

func (j *job) median(of func(cost) float64) float64 {
	var values []float64
	for _, c := range j.costs {
		values = append(values, of(c))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}

func printTable(w io.Writer, jobs ...*job) {
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "\twall time\tpeak memory\tpages\tfiles\t")
	for _, j := range jobs {
		fmt.Fprintf(table, "%s\t%.2f s\t%.0f MiB\t%d\t%d\t\n", j.name, j.seconds(), j.mebibytes(), j.pages, j.files)
	}
	table.Flush()
}
