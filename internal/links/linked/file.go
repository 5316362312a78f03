package linked

import "bytes"

// File is a file of the site that is made when it is asked for.
type File struct {
	Path string
	// Make appends the contents to out. Files may be made at the same time.
	Make func(out *bytes.Buffer) error
}

// Bytes returns a file whose contents are known.
func Bytes(path string, data []byte) File {
	return File{path, func(out *bytes.Buffer) error {
		out.Write(data)
		return nil
	}}
}
