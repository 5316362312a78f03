package publish

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"

	"changesite/internal/deploy/output"
	"changesite/internal/diag"
	"changesite/internal/source/git"
)

// importer streams files to one run of git fast-import, which packs them.
type importer struct {
	cmd               *exec.Cmd
	pipe              io.Closer
	stream            *bufio.Writer
	answer, complaint strings.Builder
	paths             []string // a file's mark is its index here, plus 1
}

func startImport(ctx context.Context, repo git.Repository) (*importer, error) {
	// Pages come in no order, so a delta against the file before would gain little.
	i := &importer{cmd: repo.Command(ctx, "fast-import", "--quiet", "--depth=0")}
	i.cmd.Stdout, i.cmd.Stderr = &i.answer, &i.complaint
	pipe, err := i.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	i.pipe, i.stream = pipe, bufio.NewWriterSize(pipe, 64<<10)
	return i, i.cmd.Start()
}

func (i *importer) add(path string, data []byte) error {
	i.paths = append(i.paths, path)
	fmt.Fprintf(i.stream, "blob\nmark :%d\ndata %d\n", len(i.paths), len(data))
	if _, err := i.stream.Write(data); err != nil {
		return i.close()
	}
	return nil
}

// tree returns a name for the tree of parent, with the added files and without the stale ones.
//
// Fast-import makes trees only for a commit, and commits only on a ref. The
// reset keeps that ref from being written.
func (i *importer) tree(parent string, stale []string) (string, error) {
	const ref = "refs/changesite/import"
	mark := len(i.paths) + 1
	fmt.Fprintf(i.stream, "commit %s\nmark :%d\ncommitter <> 0 +0000\ndata 0\n", ref, mark)
	if parent != "" {
		fmt.Fprintf(i.stream, "from %s\n", parent)
	}
	for _, path := range stale { // first, as a new folder may need the name of one
		fmt.Fprintf(i.stream, "D %s\n", quote(path))
	}
	for n, path := range i.paths {
		fmt.Fprintf(i.stream, "M 100644 :%d %s\n", n+1, quote(path))
	}
	fmt.Fprintf(i.stream, "\nget-mark :%d\nreset %s\n", mark, ref)
	err := i.close()
	return strings.TrimSpace(i.answer.String()) + "^{tree}", err
}

// quote relies on a site's paths having no backslash or control character.
func quote(path string) string { return `"` + strings.ReplaceAll(path, `"`, `\"`) + `"` }

// close ends the import, and returns why it failed if it did. It may be called again.
func (i *importer) close() error {
	if i.cmd.ProcessState == nil {
		// A failure to write means that git has ended, and its status says why.
		_ = i.stream.Flush()
		_ = i.pipe.Close()
		_ = i.cmd.Wait()
	}
	if i.cmd.ProcessState.Success() {
		return nil
	}
	return diag.Errorf(diag.Position{}, "git cannot store the site (%v): %s", i.cmd.ProcessState, strings.TrimSpace(i.complaint.String())).
		WithHint("Check that you may write to this repository and that the disk has room.")
}

// commit makes the site's commit as the user would: in their name, and signed
// if they sign.
func commit(ctx context.Context, repo git.Repository, tree, parent string, files output.Stats) (string, error) {
	head, _ := repo.Line(ctx, "rev-parse", "--verify", "--quiet", "HEAD") // a new repository has none
	args := []string{"commit-tree", tree}
	if repo.Run(ctx, "var", "GIT_COMMITTER_IDENT") != nil { // as in most CI jobs
		args = append([]string{"-c", "user.name=changesite", "-c", "user.email=changesite@example.invalid"}, args...)
	}
	if parent != "" {
		args = append(args, "-p", parent)
	}
	if sign, _ := repo.Line(ctx, "config", "--type=bool", "--get", "commit.gpgSign"); sign == "true" {
		args = append(args, "--gpg-sign")
	}
	id, err := repo.Output(ctx, message(files, head), args...)
	if err != nil {
		return "", diag.Errorf(diag.Position{}, "cannot commit the site: %v", err).
			WithHint("Check that `git commit` works in this repository.")
	}
	return strings.TrimSpace(id), nil
}
