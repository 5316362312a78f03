package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// measureTheme compares a build with one whose theme replaces the footer.
func (b *benchmark) measureTheme() error {
	config := filepath.Join(b.dir, "themed", settings)
	if err := writeFile(config, "theme: theme\n"); err != nil {
		return err
	}
	const footer = `{{define "footer"}}<footer class="site-footer">{{.Title}} · {{.Footer}}</footer>{{end}}`
	if err := writeFile(filepath.Join(filepath.Dir(config), "theme", "templates", "layout.html"), footer); err != nil {
		return err
	}
	plain, themed := b.changesiteJob("built-in", b.sources), b.changesiteJob("own-footer", b.sources)
	themed.command = slices.Insert(themed.command, 2, "-c", config)
	if err := runInTurn(b.rounds, plain, themed); err != nil {
		return err
	}
	printTable(os.Stdout, plain, themed)
	fmt.Printf("\nWith its own footer, a build takes %.2f times the processor time.\n", themed.processor()/plain.processor())
	return nil
}
