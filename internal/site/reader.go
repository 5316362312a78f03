package site

import (
	"bytes"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"changesite/internal/links/linked"
	"changesite/internal/links/urls"
)

// Reader returns a function that makes the file at a path, with the bytes that
// [Site.Render] gives it, or fails with [fs.ErrNotExist]. It is safe for concurrent use.
func (s *Site) Reader() func(path string) ([]byte, error) {
	index := sync.OnceValues(s.index.files)
	return func(path string) ([]byte, error) {
		if i := slices.IndexFunc(s.files, func(file linked.File) bool { return file.Path == path }); i >= 0 {
			var out bytes.Buffer
			err := s.files[i].Make(&out)
			return out.Bytes(), err
		}
		if strings.HasPrefix(path, urls.SiteSearch) {
			files, err := index()
			if data, ok := files[path]; ok || err != nil {
				return data, err
			}
		}
		return nil, fs.ErrNotExist
	}
}

func (x searchIndex) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, x.write(func(path string, data []byte) error {
		files[path] = slices.Clone(data)
		return nil
	})
}
