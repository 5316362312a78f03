package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

const (
	hugoVersion     = "0.162.1"
	pagefindVersion = "1.6.0"
)

func toolFolder() (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "changesite-benchmark"), err
}

func buildChangesite(tools string) (string, error) {
	program := filepath.Join(tools, "changesite")
	return program, runVisibly("go", "build", "-o", program, "./cmd/changesite")
}

func installHugo(tools string) (string, error) {
	prefix := filepath.Join(tools, "hugo-"+hugoVersion)
	return install(filepath.Join(prefix, "bin", "hugo"), "micromamba", "create", "--yes", "--quiet",
		"--prefix", prefix, "--override-channels", "--channel", "conda-forge", "hugo="+hugoVersion)
}

// installPagefind returns the native program, so that the start of Node.js is
// not counted against it.
func installPagefind(tools string) (string, error) {
	prefix := filepath.Join(tools, "pagefind-"+pagefindVersion)
	return install(filepath.Join(prefix, "node_modules", "@pagefind", "*", "bin", "pagefind_extended"),
		"npm", "install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund", "pagefind@"+pagefindVersion)
}

// install returns the program that pattern matches, after running the installer
// if there is none.
func install(pattern string, installer ...string) (string, error) {
	if found, _ := filepath.Glob(pattern); len(found) > 0 {
		return found[0], nil
	}
	log.Printf("installing %s", installer[len(installer)-1])
	if err := runVisibly(installer...); err != nil {
		return "", err
	}
	if found, _ := filepath.Glob(pattern); len(found) > 0 {
		return found[0], nil
	}
	return "", fmt.Errorf("%s did not install %s", installer[0], pattern)
}

func runVisibly(command ...string) error {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = os.Stderr, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s: %w", command[0], err)
	}
	return nil
}
