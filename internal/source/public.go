package source

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"changesite/internal/format/translate"
	"changesite/internal/text/decode"
)

// The reasons why a changelog may not pull in a file. See [format.Tree].
var (
	errOutside    = errors.New("it is outside the repository")
	errHidden     = errors.New("it is hidden")
	errIgnored    = errors.New("git ignores it")
	errNotRegular = errors.New("it is not a regular file")
	errTooLarge   = fmt.Errorf("it is larger than %d MiB", decode.MaxFileSize>>20)
)

// checkName refuses a path that leaves the tree or is hidden, as .env is. The
// folders of the forges are no secret, and often hold a project's pictures.
func checkName(name string) error {
	if !fs.ValidPath(name) {
		return errOutside
	}
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") && part != "." && part != ".github" && part != ".gitlab" {
			return errHidden
		}
	}
	return nil
}

// readWhole returns all of a file, or an error if it is too large.
func readWhole(tree fs.FS, name string) ([]byte, error) {
	data, err := translate.ReadFile(tree, name)
	if len(data) > decode.MaxFileSize {
		return nil, errTooLarge
	}
	return data, err
}
