package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"testing"
)

var program = member{name: "changesite", mode: 0o755, data: []byte("program")}

func requireProgram(t *testing.T, info fs.FileInfo, contents io.Reader) {
	t.Helper()
	data, err := io.ReadAll(contents)
	if err != nil || info.Name() != program.name || info.Mode() != program.mode ||
		!info.ModTime().Equal(fixedTime) || !bytes.Equal(data, program.data) {
		t.Errorf("got %s with %q and error %v", fs.FormatFileInfo(info), data, err)
	}
}

func TestTarGzip(t *testing.T) {
	data, err := tarGzip([]member{program})
	if err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	archive := tar.NewReader(plain)
	header, err := archive.Next()
	if err != nil {
		t.Fatal(err)
	}
	requireProgram(t, header.FileInfo(), archive)
}

func TestZip(t *testing.T) {
	data, err := zipped([]member{program})
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	contents, err := archive.File[0].Open()
	if err != nil {
		t.Fatal(err)
	}
	requireProgram(t, archive.File[0].FileInfo(), contents)
}
