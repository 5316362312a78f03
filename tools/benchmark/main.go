// Benchmark compares a cold build by changesite with the same job done by Hugo
// and Pagefind. Run it from the top of the repository:
//
//	go run ./tools/benchmark [-rounds 5] [-scale 10 | -theme | -edit] SOURCE...
//	go run ./tools/benchmark -shapes
//	go run ./tools/benchmark -commits CHECKOUT
//
// The first run installs Hugo with micromamba and Pagefind with npm, into the
// user's cache folder. The comparison writes to memory, so a build and two
// rebuilds are also timed on the disk that has that folder.
//
// With -scale it compares changesite with itself instead,
// on the sources and on that many times as much; with -theme, with and without a
// footer of its own; with -edit, with an edit under serve; and with -shapes,
// on odd inputs of two sizes.
// With -commits it makes a site of a checkout's commits, against git-cliff from npm.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

func main() {
	log.SetFlags(0)
	if os.Getenv(launcherVariable) != "" {
		if err := launch(os.Args[1:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	b := benchmark{}
	flag.IntVar(&b.rounds, "rounds", 5, "how often each program runs")
	flag.IntVar(&b.scale, "scale", 0, "measure growth on this many `times` the sources, and not the other tools")
	flag.BoolVar(&b.theme, "theme", false, "measure what replacing the footer costs")
	flag.BoolVar(&b.edit, "edit", false, "measure an edit under serve; SOURCE is one folder")
	flag.BoolVar(&b.shapes, "shapes", false, "measure growth on inputs of odd shapes; it needs no SOURCE")
	flag.BoolVar(&b.commits, "commits", false, "compare with git-cliff, on the commits of the checkout SOURCE")
	parent := flag.String("dir", memoryFolder(), "the `folder` to work in")
	flag.Parse()
	if b.sources = flag.Args(); len(b.sources) == 0 && !b.shapes || b.rounds < 1 || b.scale < 0 {
		fmt.Fprintln(os.Stderr, "usage: benchmark [flags] SOURCE...")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := b.run(*parent); err != nil {
		log.Fatal(err)
	}
}

// memoryFolder keeps the disk out of the figures, where the system allows.
func memoryFolder() string {
	if _, err := os.Stat("/dev/shm"); err == nil {
		return "/dev/shm"
	}
	return os.TempDir()
}

type benchmark struct {
	sources       []string
	rounds, scale int
	theme, shapes bool
	edit          bool
	commits       bool
	dir           string // for inputs and outputs
	changesite    string // the program
}

func (b *benchmark) run(parent string) (err error) {
	if b.dir, err = os.MkdirTemp(parent, "changesite-benchmark-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	if b.dir, err = filepath.Abs(b.dir); err != nil {
		return err
	}
	tools, err := toolFolder()
	if err != nil {
		return err
	}
	if b.changesite, err = buildChangesite(tools); err != nil {
		return err
	}
	fmt.Printf("%s/%s, %d cores, output in %s, medians of %d rounds\n\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), parent, b.rounds)
	switch {
	case b.scale > 0:
		return b.measureGrowth()
	case b.theme:
		return b.measureTheme()
	case b.edit:
		return b.measureEdit()
	case b.commits:
		return b.compareWithCliff(tools)
	case b.shapes:
		return b.measureShapes()
	}
	return b.compare(tools)
}

func (b *benchmark) compare(tools string) error {
	hugo, err := installHugo(tools)
	if err != nil {
		return err
	}
	pagefind, err := installPagefind(tools)
	if err != nil {
		return err
	}
	project, site := filepath.Join(b.dir, "hugo-project"), filepath.Join(b.dir, "hugo-site")
	exported, err := readExport(b.changesite, b.sources)
	if err != nil {
		return err
	}
	if err := writeHugoProject(project, exported); err != nil {
		return err
	}

	ours := b.changesiteJob("changesite", b.sources)
	pages := &job{name: "Hugo " + hugoVersion, output: site, command: []string{
		hugo, "build", "--minify", "--noBuildLock", "--source", project, "--destination", site,
		"--cacheDir", filepath.Join(b.dir, "hugo-cache"),
	}}
	search := &job{name: "Pagefind " + pagefindVersion, output: filepath.Join(site, "pagefind"), command: []string{
		pagefind, "--site", site,
	}}
	if err := runInTurn(b.rounds, ours, pages, search); err != nil {
		return err
	}
	both := inSequence("Hugo + Pagefind", pages, search)
	printTable(os.Stdout, ours, pages, search, both)
	fmt.Printf("\nchangesite is %.1f times as fast as Hugo + Pagefind, in %.2f of Hugo's peak memory.\n",
		both.seconds()/ours.seconds(), ours.mebibytes()/pages.mebibytes())
	return b.measureDisk(tools)
}

func (b *benchmark) measureGrowth() error {
	larger := filepath.Join(b.dir, "larger")
	if err := multiply(b.sources, larger, b.scale); err != nil {
		return err
	}
	small, large := b.changesiteJob("1x", b.sources), b.changesiteJob(fmt.Sprintf("%dx", b.scale), []string{larger})
	if err := runInTurn(b.rounds, small, large); err != nil {
		return err
	}
	printTable(os.Stdout, small, large)
	fmt.Printf("\n%d times the sources take %.1f times the time and %.1f times the memory.\n",
		b.scale, large.seconds()/small.seconds(), large.mebibytes()/small.mebibytes())
	return nil
}

func (b *benchmark) changesiteJob(name string, sources []string) *job {
	output := filepath.Join(b.dir, name+"-site")
	// Without an address there would be no sitemap.
	command := []string{b.changesite, "build", "-o", output, "--base-url", "https://example.com/", "--"}
	return &job{name: name, output: output, command: append(command, sources...)}
}
