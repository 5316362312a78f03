package config

import (
	"bytes"
	"net/http"
	"path"
	"strings"

	"changesite/internal/text/picture"
)

// IsImage reports whether a browser can be expected to show the file. Text under
// an image's name is most often a Git LFS pointer, or the web page around the image.
func (f File) IsImage() bool {
	if strings.EqualFold(path.Ext(f.Path), ".svg") {
		return bytes.Contains(f.Data, []byte("<svg")) && !bytes.Contains(f.Data, []byte("<html"))
	}
	return picture.HasName(f.Path) && !picture.IsVideo(f.Path) && !strings.HasPrefix(http.DetectContentType(f.Data), "text/")
}
