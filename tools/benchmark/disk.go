package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// diskRounds is low because deleting a site from a disk takes far longer than building it.
const diskRounds = 3

// measureDisk times a first build and two rebuilds in a folder under parent.
func (b *benchmark) measureDisk(parent string) error {
	dir, err := os.MkdirTemp(parent, "disk-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	output := filepath.Join(dir, "site")
	build := func(address string) []string {
		return slices.Concat([]string{b.changesite, "build", "-o", output, "--base-url", address, "--"}, b.sources)
	}
	command := build("https://example.com/")
	jobs := []*job{
		{name: "first build", output: output, command: command},
		{name: "rebuild, nothing changed", output: output, command: command, before: command},
		// Every page names the site's address.
		{name: "rebuild, every page changed", output: output, command: command, before: build("https://example.org/")},
	}
	if err := runInTurn(diskRounds, jobs...); err != nil {
		return err
	}
	fmt.Printf("\nOn the disk of %s, medians of %d rounds:\n\n", parent, diskRounds)
	printTable(os.Stdout, jobs...)
	return nil
}
