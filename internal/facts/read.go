package facts

import (
	"slices"

	"changesite/internal/diag"
)

// format is one way to publish facts. Each has a file of its own.
type format struct {
	// recognises tells the format by the keys at the top of a file, or of its front matter.
	recognises func(has func(key string) bool) bool
	read       func(File) (Set, diag.List)
}

var formats = []format{osvFormat, endOfLifeFormat, plutoFormat, gateFormat}

const formatsHint = "Facts are OSV records, Pluto's table of API versions, Kubernetes' feature gate pages, " +
	"or a product file of endoflife.date."

// Read returns the facts in some files.
func Read(files []File) (set Set, problems diag.List) {
	for _, file := range files {
		read, found := file.read()
		set.Add(read)
		problems = append(problems, found...)
	}
	return set, problems
}

func (f File) read() (Set, diag.List) {
	keys, err := f.keys()
	if err != nil {
		return Set{}, diag.ListOf(err)
	}
	for _, format := range formats {
		if format.recognises(func(key string) bool { return slices.Contains(keys, key) }) {
			return format.read(f)
		}
	}
	switch {
	case f.Named:
		return Set{}, diag.List{diag.Errorf(f.at(1), "this file is in no known format of facts").WithHint(formatsHint)}
	case f.isMarkdown(): // a README, or a folder's index page
		return Set{}, nil
	}
	return Set{}, diag.List{diag.Warningf(f.at(1), "skipped, as it is in no known format of facts").
		WithHint("%s To leave this file out, list the others under `paths`.", formatsHint)}
}
