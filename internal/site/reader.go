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
	indexes := map[string]func() (map[string][]byte, error){} // by folder
	for _, index := range s.indexes {
		indexes[index.URLs.Folder(urls.Search)] = sync.OnceValues(index.files)
	}
	return func(path string) ([]byte, error) {
		if i := slices.IndexFunc(s.files, func(file linked.File) bool { return file.Path == path }); i >= 0 {
			var out bytes.Buffer
			err := s.files[i].Make(&out)
			return out.Bytes(), err
		}
		for folder, build := range indexes {
			if !strings.HasPrefix(path, folder) {
				continue
			}
			files, err := build()
			if data, ok := files[path]; ok || err != nil {
				return data, err
			}
		}
		return nil, fs.ErrNotExist
	}
}

func (p searchIndex) files() (map[string][]byte, error) {
	files := map[string][]byte{}
	return files, p.write(func(path string, data []byte) error {
		files[path] = slices.Clone(data)
		return nil
	})
}
