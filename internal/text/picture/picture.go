// Package picture checks that a file is a picture or a video that is safe to
// publish, and measures it.
package picture

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bep/imagemeta"
	"golang.org/x/image/bmp"

	"changesite/internal/text/decode"
)

// File is a picture or a video that the site publishes.
type File struct {
	ID   string // a hash of its content, a slash and its name
	Path string // where it was read from
	Data []byte
	Size
}

// Size is in CSS pixels. A side that is not known is 0.
type Size struct{ Width, Height int }

// IsKnown reports whether both sides are.
func (s Size) IsKnown() bool { return s.Width > 0 && s.Height > 0 }

var (
	imageExtensions = []string{".apng", ".avif", ".bmp", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"}
	videoExtensions = []string{".m4v", ".mov", ".mp4", ".ogv", ".webm"}
)

// Extension returns that of a path or an address, in lower case.
func Extension(name string) string {
	if i := strings.IndexAny(name, "?#"); i >= 0 {
		name = name[:i]
	}
	return strings.ToLower(path.Ext(name))
}

// IsVideo reports whether a path or an address is named as a video is.
func IsVideo(name string) bool { return slices.Contains(videoExtensions, Extension(name)) }

// HasName reports whether a path or an address is named as a picture or a video is.
func HasName(name string) bool {
	return slices.Contains(imageExtensions, Extension(name)) || IsVideo(name)
}

// ErrName is the error for a file that is named as neither. A server would send it as
// what its name says, and that could be a web page.
var ErrName = errors.New("it is not named like a picture or a video")

// ErrPointer is the error for what a checkout without Git LFS has in a picture's place.
var ErrPointer = errors.New("it is a Git LFS pointer, and not the file itself")

var errNoPicture = errors.New("it holds no picture that a browser can show")

// Read returns the file at a slash path. An error says why it cannot be
// published, in words that can follow "cannot show NAME: ".
func Read(name string, data []byte) (*File, error) {
	if len(data) > decode.MaxFileSize {
		return nil, fmt.Errorf("it is larger than %d MiB", decode.MaxFileSize>>20)
	}
	sum := sha256.Sum256(data)
	file := &File{Path: name, ID: hex.EncodeToString(sum[:5]) + "/" + strings.ToLower(path.Base(name)), Data: data}
	var err error
	switch {
	case !HasName(name) || strings.ContainsAny(path.Base(name), "?#"):
		err = ErrName
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		err = ErrPointer
	case Extension(name) == ".svg":
		file.Size, err = readSVG(data)
	case strings.HasPrefix(http.DetectContentType(data), "text/"):
		err = errNoPicture
	case !IsVideo(name):
		file.Size, err = measure(data)
	}
	if err != nil {
		return nil, err
	}
	return file, nil
}

// measure goes by the content, as a browser does: many a .png holds a JPEG.
func measure(data []byte) (Size, error) {
	switch http.DetectContentType(data) {
	case "image/png":
		return measureAs(imagemeta.PNG, data)
	case "image/jpeg":
		return measureAs(imagemeta.JPEG, data)
	case "image/gif":
		return measureAs(imagemeta.GIF, data)
	case "image/webp":
		return measureAs(imagemeta.WebP, data)
	case "image/bmp":
		config, err := bmp.DecodeConfig(bytes.NewReader(data))
		return Size{config.Width, config.Height}, err
	case "image/x-icon":
		return Size{}, nil // it has several sizes
	}
	return measureAs(imagemeta.AVIF, data)
}

// firstSideways is the first of the Exif orientations that swap width and height.
const firstSideways = 5

func measureAs(format imagemeta.ImageFormat, data []byte) (Size, error) {
	options := imagemeta.Options{R: bytes.NewReader(data), ImageFormat: format, Sources: imagemeta.CONFIG}
	sideways := false
	if format == imagemeta.JPEG { // a camera stores a photo as it was held
		options.Sources |= imagemeta.EXIF
		options.HandleTag = func(tag imagemeta.TagInfo) error {
			if orientation, ok := tag.Value.(uint16); ok && tag.Tag == "Orientation" {
				sideways = orientation >= firstSideways
			}
			return nil
		}
	}
	result, err := imagemeta.Decode(options)
	switch size := (Size{result.ImageConfig.Width, result.ImageConfig.Height}); {
	case size.IsKnown() && sideways:
		return Size{size.Height, size.Width}, nil
	case size.IsKnown():
		return size, nil
	case err != nil:
		return Size{}, fmt.Errorf("%w (%w)", errNoPicture, err)
	}
	return Size{}, errNoPicture
}

// Pixels reads a length such as "640", "640px" or "12em", and returns 0 for any other.
// A percentage is taken of whole.
func Pixels(length string, whole int) int {
	length = strings.ToLower(strings.TrimSpace(length))
	digits := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz% ")
	units := map[string]float64{
		"": 1, "px": 1, "pt": 96.0 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4,
		"em": 16, "rem": 16, "%": float64(whole) / 100,
	}
	number, _ := strconv.ParseFloat(digits, 64)
	if pixels := math.Round(number * units[strings.TrimSpace(length[len(digits):])]); pixels > 0 && pixels <= maxSide {
		return int(pixels)
	}
	return 0
}

const maxSide = 100_000
