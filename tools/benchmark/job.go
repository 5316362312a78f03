package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"text/tabwriter"
)

// job is a command that fills a folder, and what each run of it cost.
type job struct {
	name      string
	command   []string
	output    string
	before    []string // a command that runs first, unmeasured
	mayRefuse bool

	costs        []cost
	pages, files int
	bytes        int64
}

// runInTurn runs each job once a round, so that a busy moment of the machine
// falls on all alike. Every run starts without its output.
func runInTurn(rounds int, jobs ...*job) error {
	for round := range rounds {
		for _, j := range jobs {
			if err := j.run(); err != nil {
				return fmt.Errorf("%s: %w", j.name, err)
			}
			log.Printf("round %d: %s took %.2f s", round+1, j.name, j.costs[round].Seconds)
		}
	}
	return nil
}

func (j *job) run() error {
	if err := os.RemoveAll(j.output); err != nil {
		return err
	}
	if j.before != nil {
		if output, err := exec.Command(j.before[0], j.before[1:]...).CombinedOutput(); err != nil {
			return fmt.Errorf("%w\n%s", err, output)
		}
	}
	spent, err := measure(j.command)
	j.costs = append(j.costs, spent)
	switch {
	case err != nil:
		return err
	case spent.Refused && j.mayRefuse:
		log.Print(spent.Message)
		return nil
	case spent.Refused:
		return errors.New(spent.Message)
	}
	return j.countOutput()
}

func (j *job) countOutput() error {
	j.pages, j.files, j.bytes = 0, 0, 0
	return filepath.WalkDir(j.output, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		if j.files, j.bytes = j.files+1, j.bytes+info.Size(); filepath.Ext(path) == ".html" {
			j.pages++
		}
		return nil
	})
}

// inSequence sums up two jobs of which one runs after the other.
func inSequence(name string, first, second *job) *job {
	both := &job{name: name, pages: first.pages + second.pages, files: first.files + second.files, bytes: first.bytes + second.bytes}
	for round, a := range first.costs {
		b := second.costs[round]
		both.costs = append(both.costs, cost{
			Seconds: a.Seconds + b.Seconds, Processor: a.Processor + b.Processor, PeakBytes: max(a.PeakBytes, b.PeakBytes),
		})
	}
	return both
}

func (j *job) seconds() float64 { return j.median(func(c cost) float64 { return c.Seconds }) }

func (j *job) processor() float64 { return j.median(func(c cost) float64 { return c.Processor }) }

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
	fmt.Fprintln(table, "\twall time\tprocessor\tpeak memory\tpages\tfiles\tsize\t")
	for _, j := range jobs {
		fmt.Fprintf(table, "%s\t%.2f s\t%.2f s\t%.0f MiB\t%d\t%d\t%.0f MB\t\n",
			j.name, j.seconds(), j.processor(), j.mebibytes(), j.pages, j.files, float64(j.bytes)/1e6)
	}
	table.Flush()
}
