// Release makes the archives of a release, and their checksums. Run it from the
// top of the repository:
//
//	go run ./tools/release -version v1.0.0
//
// The same commit and Go version give the same bytes.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"changesite/internal/changelog/version"
	"changesite/internal/deploy/scaffold"
	"changesite/internal/source/git"
)

const allTargets = "linux/amd64,linux/arm64,darwin/amd64,darwin/arm64,windows/amd64,windows/arm64"

func main() {
	log.SetFlags(0)
	name := flag.String("version", "", "the `version` that the program will report (required)")
	dir := flag.String("o", "dist", "the `folder` for the archives")
	targets := flag.String("targets", allTargets, "the `systems` to build for")
	repository := flag.String("repository", originOnGitHub(), "the GitHub repository that has the version as a tag, as `owner/name`")
	trial := flag.Bool("trial", false, "reuse the build cache, for a quick archive that is not fit to publish")
	flag.Parse()
	if _, ok := version.Parse(*name); !ok || flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	flags, err := linkerFlags(*name, *repository)
	if err == nil {
		err = release(*name, compiler{flags, *trial}, *dir, strings.Split(*targets, ","))
	}
	if err != nil {
		log.Fatal(err)
	}
}

// originOnGitHub returns the checkout's origin as owner/name, or "" if it is not on GitHub.
func originOnGitHub() string {
	origin, _ := git.Repository{}.Line(context.Background(), "config", "--get", "remote.origin.url")
	if repository, ok := strings.CutPrefix(git.WebAddress(origin), "https://github.com/"); ok {
		return repository
	}
	return ""
}

// linkerFlags has the program know its version, and where a workflow can get it.
func linkerFlags(version, repository string) (string, error) {
	flags := "-s -w -X main.buildVersion=" + version
	if repository == "" {
		log.Print("Without -repository, `changesite init` will have to ask where the program comes from.")
		return flags, nil
	}
	action := repository + "@" + version
	if scaffold.CheckAction(action) != nil {
		return "", errors.New("-repository is written like owner/name")
	}
	return flags + " -X main.buildAction=" + action, nil
}

func release(version string, c compiler, dir string, targets []string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	var checksums []byte // in the format of sha256sum
	for _, target := range targets {
		name, data, err := archiveFor(version, c, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o666); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(data), name)
		log.Print(filepath.Join(dir, name))
	}
	return os.WriteFile(filepath.Join(dir, "checksums.txt"), checksums, 0o666)
}

func archiveFor(version string, c compiler, target string) (name string, data []byte, err error) {
	system, architecture, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("a target is written like linux/amd64")
	}
	program, extension, pack := "changesite", ".tar.gz", tarGzip
	if system == "windows" {
		program, extension, pack = "changesite.exe", ".zip", zipped
	}
	binary, err := c.compile(system, architecture)
	if err != nil {
		return "", nil, err
	}
	members := []member{{name: program, mode: 0o755, data: binary}}
	for _, document := range []string{"README.md", "LICENSE"} {
		if text, err := os.ReadFile(document); err == nil {
			members = append(members, member{name: document, mode: 0o644, data: text})
		} else if !errors.Is(err, fs.ErrNotExist) {
			return "", nil, err
		}
	}
	data, err = pack(members)
	return strings.Join([]string{"changesite", version, system, architecture}, "_") + extension, data, err
}

// compiler has the settings that all targets share.
type compiler struct {
	linkerFlags string
	// trial leaves out the settings that make the program static and reproducible.
	// With them, Go compiles every package again, the standard library included.
	trial bool
}

func (c compiler) compile(system, architecture string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "changesite-release-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	binary := filepath.Join(dir, "changesite")
	trimpath := "-trimpath=" + strconv.FormatBool(!c.trial)
	cmd := exec.Command("go", "build", trimpath, "-ldflags="+c.linkerFlags, "-o", binary, "./cmd/changesite")
	cmd.Env = append(cmd.Environ(), "GOOS="+system, "GOARCH="+architecture)
	if !c.trial {
		cmd.Env = append(cmd.Env, "CGO_ENABLED=0")
	}
	cmd.Stderr = os.Stderr
	if err := cmd.Run(); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}
